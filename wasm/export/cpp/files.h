// The files that pass between the two programs. Each starts with a line that says what it is, which program it is for
// and which keys it belongs to, because a mix-up would otherwise decrypt to nonsense without complaint.
#pragma once

#include <cstdint>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

#include "shared/parameters.h"

inline std::string heading(const std::string& kind) { return "fhe-export 1 " + kind + " " + kPlan + " "; }

inline std::ifstream open_file(const std::string& path) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw std::runtime_error(path + " cannot be read.");
  return stream;
}

struct Source {
  // With `wanted_keys`, the file must belong to those.
  Source(const std::string& path, const std::string& kind, const std::string& wanted_keys = "")
      : stream(open_file(path)) {
    std::string line;
    std::getline(stream, line);
    if (!line.starts_with(heading(kind))) throw std::runtime_error(path + " is not this program's " + kind + ".");
    keys = line.substr(heading(kind).size());
    if (!wanted_keys.empty() && keys != wanted_keys) throw std::runtime_error(path + " was made with other keys.");
  }

  // Gives the stream, which must have another of these.
  std::istream& expecting(const std::string& things) {
    if (stream.peek() == std::ifstream::traits_type::eof())
      throw std::runtime_error("The " + things + " are cut short.");
    return stream;
  }

  std::ifstream stream;
  std::string keys;
};

struct Sink {
  Sink(const std::string& path, const std::string& kind, const std::string& keys) : stream(path, std::ios::binary) {
    if (!stream) throw std::runtime_error(path + " cannot be written.");
    stream.exceptions(std::ios::badbit | std::ios::failbit);
    stream << heading(kind) << keys << '\n';
  }

  std::ofstream stream;
};
