// What the compiler chose, and what a plaintext holds.
#pragma once

#include <cstdint>
#include <vector>

namespace engine {

enum class Scheme : uint32_t { bfv, bgv, ckks, cggi, fhew };

struct Parameters {
  Scheme scheme;
  // No more than there are processors.
  uint32_t threads = 1;
  uint32_t ring_degree;
  // A plaintext has this many slots, repeated to fill the row. With one, it is a constant polynomial.
  uint32_t slots;
  uint64_t plain_modulus;
  double scale;
  std::vector<uint64_t> primes;
  std::vector<uint64_t> special_primes;
  bool relinearizes;
  bool bootstraps;
  bool drops_primes = true;
  std::vector<int64_t> rotations;
  // Key switching cuts a polynomial into digits of so many primes.
  uint32_t digit_primes = 1;
};

// Residues, bits or, for CKKS, reals.
struct Slots {
  std::vector<int64_t> integers;
  std::vector<double> reals;
};

}  // namespace engine
