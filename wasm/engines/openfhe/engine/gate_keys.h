// Evaluation keys for OpenFHE's gates that are safe to hand over. This file knows nothing of the interpreter.
#pragma once

#include <binfhecontext.h>

namespace engine {

// Stands in for `BTKeyGen`, which in OpenFHE 1.4.2 gives every row of an RGSW ciphertext the same mask. The difference
// of two rows then shows the message, and the messages are the secret key.
inline void generate_gate_keys(lbcrypto::BinFHEContext& library, const lbcrypto::LWEPrivateKey& secret) {
  using namespace lbcrypto;
  const auto ring = library.GetParams()->GetRingGSWParams();
  const LWEPrivateKey ring_secret = library.KeyGenN();
  NativePoly z(ring->GetPolyParams());
  z.SetValues(ring_secret->GetElement(), Format::COEFFICIENT);
  z.SetFormat(Format::EVALUATION);

  library.ClearBTKeys();
  RingGSWBTKey keys;
  keys.KSkey = library.KeySwitchGen(secret, ring_secret);
  keys.BSkey = ring->GetMethod() == AP ? RingGSWAccumulatorDM().KeyGenAcc(ring, z, secret)
                                       : RingGSWAccumulatorCGGI().KeyGenAcc(ring, z, secret);
  // A row (a, b) becomes (a', b + (a' − a)·z) with a new uniform a', which keeps its message and its noise.
  DiscreteUniformGeneratorImpl<NativeVector> uniform;
  for (const auto& table : keys.BSkey->GetElements()) {
    for (const auto& list : table) {
      for (const RingGSWEvalKey& key : list) {
        // FHEW has no key for a digit that is zero.
        for (size_t i = 0; key && i < key->GetElements().size(); i++) {
          std::vector<NativePoly>& row = (*key)[i];
          NativePoly mask(uniform, ring->GetPolyParams(), Format::EVALUATION);
          row[1] += (mask - row[0]) * z;
          row[0] = std::move(mask);
        }
      }
    }
  }
  library.BTKeyLoad(keys);
}

}  // namespace engine
