// SEAL's context for the chosen parameters, and its ciphertexts as bytes.
#pragma once

#include "shared/encoder.h"

using seal::Ciphertext;

inline seal::SEALContext make_context() {
  seal::EncryptionParameters parameters(kScheme);
  parameters.set_poly_modulus_degree(kRingDegree);
  parameters.set_coeff_modulus({kPrimes.begin(), kPrimes.end()});
  if (kPlainModulus > 0) parameters.set_plain_modulus(kPlainModulus);
  seal::SEALContext context(parameters, kDropsPrimes, kSecurityCheck);
  if (!context.parameters_set()) throw std::invalid_argument(context.parameter_error_message());
  return context;
}

struct Setup {
  const seal::SEALContext context = make_context();
  const Encoder encoder{context};
};

// Random numbers modulo a prime do not compress.
inline void write_ciphertext(std::ostream& out, const Ciphertext& value) {
  value.save(out, seal::compr_mode_type::none);
}

inline Ciphertext read_ciphertext(const Setup& setup, std::istream& in) {
  Ciphertext value;
  value.load(setup.context, in);
  return value;
}
