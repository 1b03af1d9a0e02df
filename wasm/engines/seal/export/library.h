// SEAL's context for the chosen parameters, and its ciphertexts as bytes.
#pragma once

#include "shared/encoders.h"
#include "shared/parameters.h"

using seal::Ciphertext;

struct Setup {
  explicit Setup(size_t modulus)
      : context(make_context(kScheme, kRingDegrees[modulus], kPrimes[modulus], kPlainModuli[modulus], kDropsPrimes,
                             kSecurityCheck)) {}

  const seal::SEALContext context;
  // if ckks
  const RealEncoder encoder{context, kSlots, kScale};
  // end
  // if bfv bgv
  const IntegerEncoder encoder{context, kSlots};
  // end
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
