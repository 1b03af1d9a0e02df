#pragma once

#include "engine/ring_encoding.h"

namespace engine {

// Puts the evaluation keys that go with the pair into OpenFHE's store.
lbcrypto::KeyPair<DCRTPoly> generate_ring_keys(const RingContext& context);

// The only object that holds the secret key.
class RingClient {
 public:
  RingClient(const RingContext& context, lbcrypto::KeyPair<DCRTPoly> keys)
      : context_(context), keys_(std::move(keys)) {}

  // Under the public key, or under the secret key if the pair has no public one.
  RingCiphertext encrypt(const Slots& slots) const;
  Slots decrypt(const RingCiphertext& value) const;
  // Bits by which the noise can still grow.
  double noise_budget(const RingCiphertext& value) const;

 private:
  CentredCoefficients noisy_message(const RingCiphertext& value) const;
  DCRTPoly phase_of(const RingCiphertext& value) const;

  const RingContext& context_;
  const lbcrypto::KeyPair<DCRTPoly> keys_;
};

}  // namespace engine
