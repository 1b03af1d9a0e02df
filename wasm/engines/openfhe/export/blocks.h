// Blocks of bytes in a stream, each after its length.
#pragma once

#include <cstdint>
#include <iostream>
#include <stdexcept>
#include <string>

inline void write_block(std::ostream& out, const std::string& bytes) { out << bytes.size() << ' ' << bytes; }

inline std::string read_block(std::istream& in) {
  uint64_t size = 0;
  in >> size;
  std::string bytes(size, 0);
  if (!in.ignore().read(bytes.data(), size)) throw std::runtime_error("A file is cut short.");
  return bytes;
}
