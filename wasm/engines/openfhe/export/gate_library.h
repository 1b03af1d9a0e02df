// OpenFHE's context for the chosen parameter set, and its ciphertexts as bytes.
#pragma once

#include "shared/blocks.h"
#include "shared/gate_parameters.h"
#include "shared/gate_storage.h"
#include "shared/parameters.h"

using Ciphertext = lbcrypto::LWECiphertext;

struct Setup {
  explicit Setup(size_t /* modulus */) {
    fhe::set_up_gates(context, kMethod);
    samples = context.GetParams()->GetLWEParams();
  }

  lbcrypto::BinFHEContext context;
  std::shared_ptr<lbcrypto::LWECryptoParams> samples;
};

inline void write_ciphertext(std::ostream& out, const Ciphertext& value) {
  write_block(out, fhe::export_sample(*value));
}

inline Ciphertext read_ciphertext(const Setup& setup, std::istream& in) {
  return fhe::import_sample(read_block(in), setup.samples->Getq());
}
