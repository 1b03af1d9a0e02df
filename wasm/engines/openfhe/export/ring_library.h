// OpenFHE's context for the chosen parameters, and its ciphertexts as bytes.
#pragma once

#include "shared/blocks.h"
#include "shared/parameters.h"
#include "shared/ring_storage.h"

using Ciphertext = fhe::RingCiphertext;

struct Setup : fhe::RingContext {
  explicit Setup(size_t modulus) : RingContext(kParameters[modulus]) {}
};

inline void write_ciphertext(std::ostream& out, const Ciphertext& value) {
  write_block(out, fhe::export_ring_ciphertext(value));
}

inline Ciphertext read_ciphertext(const Setup& setup, std::istream& in) {
  return fhe::import_ring_ciphertext(setup, read_block(in));
}
