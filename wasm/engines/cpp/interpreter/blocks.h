// The bytes that pass between parties. A block is a count of numbers below a modulus, each in the bits of the modulus
// less one, lowest first. Zero bits fill its last byte. A modulus is from 2 to 2^63.
#pragma once

#include <algorithm>
#include <functional>

#include "interpreter/wire.h"

namespace engine {

inline int width_of(uint64_t modulus) { return std::bit_width(modulus - 1); }
inline uint64_t block_bytes(uint64_t count, uint64_t modulus) { return (count * width_of(modulus) + 7) / 8; }

// Packs blocks straight into a reply, since keys can take hundreds of megabytes.
class BlockWriter {
 public:
  explicit BlockWriter(std::string& bytes) : bytes_(bytes) {}

  // `word_of` gives one of the numbers as a `uint64_t`.
  template <typename Numbers, typename WordOf = std::identity>
  void block(const Numbers& numbers, size_t count, uint64_t modulus, WordOf word_of = {}) {
    const size_t start = bytes_.size();
    bytes_.resize(start + block_bytes(count, modulus));
    char* to = bytes_.data() + start;
    const int width = width_of(modulus);
    uint64_t pending = 0;
    int held = 0;
    for (size_t i = 0; i < count; i++) {
      const uint64_t number = word_of(numbers[i]);
      if (number >= modulus) throw std::logic_error("a number to write is not below its modulus");
      pending |= number << held;
      held += width;
      if (held < 64) continue;
      std::memcpy(to, &pending, 8);
      to += 8;
      held -= 64;
      pending = number >> (width - held);
    }
    std::memcpy(to, &pending, (held + 7) / 8);
  }

  void number(uint64_t value, uint64_t modulus) { block(&value, 1, modulus); }

 private:
  std::string& bytes_;
};

// Takes any bytes, and throws unless they are the blocks that are asked for.
class BlockReader {
 public:
  explicit BlockReader(std::string_view bytes) : rest_(bytes) {}

  template <typename Numbers>
  void block(Numbers&& numbers, size_t count, uint64_t modulus) {
    const uint64_t size = block_bytes(count, modulus);
    if (size > rest_.size()) throw std::invalid_argument(kTooShort);
    std::string_view from = rest_.substr(0, size);
    rest_.remove_prefix(size);
    const int width = width_of(modulus);
    uint64_t pending = 0;
    int held = 0;
    for (size_t i = 0; i < count; i++) {
      uint64_t number = pending;
      if (held >= width) {
        pending >>= width;
      } else {
        const uint64_t word = take_word(from);
        number |= word << held;
        pending = word >> (width - held);
        held += 64;
      }
      held -= width;
      number &= (uint64_t{1} << width) - 1;
      if (number >= modulus) throw std::invalid_argument(kOutOfRange);
      numbers[i] = number;
    }
    if (pending != 0) throw std::invalid_argument(kOutOfRange);
  }

  uint64_t number(uint64_t modulus) {
    uint64_t value = 0;
    block(&value, 1, modulus);
    return value;
  }

  void require_left(uint64_t bytes) const {
    if (rest_.size() < bytes) throw std::invalid_argument(kTooShort);
    if (rest_.size() > bytes) throw std::invalid_argument("the key or ciphertext is too long for these parameters");
  }

 private:
  static constexpr const char* kTooShort = "the key or ciphertext is too short for these parameters";
  static constexpr const char* kOutOfRange = "the key or ciphertext holds a number that is out of range";

  // The last word of a block can be short.
  static uint64_t take_word(std::string_view& from) {
    uint64_t word = 0;
    if (from.size() >= 8) {
      std::memcpy(&word, from.data(), 8);
    } else {
      std::memcpy(&word, from.data(), from.size());
    }
    from.remove_prefix(std::min<size_t>(from.size(), 8));
    return word;
  }

  std::string_view rest_;
};

}  // namespace engine
