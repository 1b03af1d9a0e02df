// Values as bytes: little-endian numbers, and lists that start with a 32-bit count.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace engine {

static_assert(std::endian::native == std::endian::little);

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <typename T>
  T number() {
    T value;
    std::memcpy(&value, take(sizeof(T)).data(), sizeof(T));
    return value;
  }

  uint32_t u32() { return number<uint32_t>(); }

  template <typename T>
  std::vector<T> list() {
    const std::string_view bytes = take(uint64_t{u32()} * sizeof(T));
    std::vector<T> values(bytes.size() / sizeof(T));
    if (!bytes.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
  }

  // Gives the list's length.
  template <typename T>
  uint32_t skip_list() {
    const uint32_t count = u32();
    take(uint64_t{count} * sizeof(T));
    return count;
  }

  std::string_view bytes() { return take(u32()); }

  // A wrong length must not hand a part of these bytes to a library's own reader.
  std::string_view last_bytes() {
    const std::string_view taken = bytes();
    if (!rest_.empty()) throw std::invalid_argument("the data goes on past its end");
    return taken;
  }

 private:
  std::string_view take(uint64_t size) {
    if (size > rest_.size()) throw std::invalid_argument("the data ends too early");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

class Writer {
 public:
  template <typename T>
  void number(T value) {
    buffer_.append(reinterpret_cast<const char*>(&value), sizeof(T));
  }

  void u32(size_t value) { number(static_cast<uint32_t>(value)); }

  template <typename T>
  void list(const std::vector<T>& values) {
    u32(values.size());
    for (const T value : values) number(value);
  }

  void bytes(std::string_view value) {
    u32(value.size());
    buffer_.append(value);
  }

  // For a caller that packs a large value in place.
  std::string& buffer() { return buffer_; }

  std::string finish() { return std::move(buffer_); }

 private:
  std::string buffer_;
};

}  // namespace engine
