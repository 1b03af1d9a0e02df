// OpenFHE's BFV, BGV and CKKS: what the client and the evaluator share.
#pragma once

#include <openfhe.h>

#include "interpreter/parameters.h"

namespace engine {

using lbcrypto::DCRTPoly;

// OpenFHE files evaluation keys in global maps, under a tag. A process has one set at a time.
inline const std::string kKeyTag = "keys";
using KeyStore = lbcrypto::CryptoContextImpl<DCRTPoly>;

// OpenFHE's own ciphertext is a shared pointer. A copy of this one is a ciphertext of its own.
struct RingCiphertext {
  RingCiphertext() = default;
  RingCiphertext(lbcrypto::Ciphertext<DCRTPoly> made, double its_scale) : data(std::move(made)), scale(its_scale) {
    // OpenFHE counts the factors of the scale, and throws when they outnumber the primes. A plan's primes are not each
    // one factor, so the count is held at zero.
    data->SetNoiseScaleDeg(0);
  }
  RingCiphertext(const RingCiphertext& other) : RingCiphertext(other.data->Clone(), other.scale) {}
  RingCiphertext(RingCiphertext&&) = default;
  RingCiphertext& operator=(const RingCiphertext& other) { return *this = RingCiphertext(other); }
  RingCiphertext& operator=(RingCiphertext&&) = default;

  size_t prime_count() const { return data->GetElements()[0].GetNumOfElements(); }

  lbcrypto::Ciphertext<DCRTPoly> data;
  // Under manual scaling OpenFHE takes every CKKS scale for a power of two, and the primes' distance from it for
  // noise. So the exact scale is kept here, and everything that depends on it is encoded and decoded here.
  double scale = 0;
};

struct RingContext {
  explicit RingContext(Parameters chosen);

  bool is(Scheme scheme) const { return parameters.scheme == scheme; }
  // BFV scales a message by Q/t, where Q is the product of the primes that a ciphertext has left. This is −Q modulo t.
  NativeInteger negated_modulus(size_t primes_left) const {
    return tables->GetNegQModt(parameters.primes.size() - primes_left);
  }
  // OpenFHE's sparse packing, which repeats the values along the row, starts at two slots.
  uint32_t bootstrap_slots() const { return std::max(parameters.slots, 2u); }

  const Parameters parameters;
  std::shared_ptr<lbcrypto::CryptoParametersRNS> tables;
  lbcrypto::CryptoContext<DCRTPoly> library;
};

}  // namespace engine
