// Uniform numbers that grow from a seed. The generator is ChaCha20 (RFC 8439) with the seed as its key and a nonce of
// zero. A library's own sampler would tie stored keys to its version, and to the standard library that it was built on.
#pragma once

#include <array>

#include "interpreter/blocks.h"

namespace engine {

class UniformStream {
 public:
  static constexpr size_t kSeedBytes = 32;

  // Each of these two takes a seed of its own from the system, so a seed that is sent says nothing of a secret or of
  // noise, and no two uniform parts are the same.
  static UniformStream secret() { return UniformStream(fresh_seed()); }
  static UniformStream write_seed(BlockWriter& out);

  static UniformStream read_seed(BlockReader& in);

  // A number is the low bits of one 32-bit word, or of two if it is wider. One that is too large is passed over.
  template <typename Numbers>
  void fill(Numbers&& numbers, size_t count, uint64_t modulus) {
    const int width = width_of(modulus);
    for (size_t i = 0; i < count;) {
      uint64_t number = word();
      if (width > 32) number |= uint64_t{word()} << 32;
      number &= (uint64_t{1} << width) - 1;
      if (number < modulus) numbers[i++] = number;
    }
  }

 private:
  using Seed = std::array<uint8_t, kSeedBytes>;

  explicit UniformStream(const Seed& seed);
  static Seed fresh_seed();

  uint32_t word() {
    if (used_ == words_.size()) refill();
    return words_[used_++];
  }
  void refill();

  std::array<uint32_t, 16> state_;
  std::array<uint32_t, 16> words_{};
  size_t used_ = words_.size();
};

}  // namespace engine
