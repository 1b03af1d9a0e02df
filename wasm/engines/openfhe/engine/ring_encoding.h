// Between slots and polynomials. OpenFHE's transforms do the work, but not through its plaintext classes: those
// assume a power of two for the CKKS scale, add noise when they decode, and hold no coefficient past 32 bits.
#pragma once

#include "engine/ring_context.h"

namespace engine {

using Basis = std::shared_ptr<DCRTPoly::Params>;

NativeInteger residue_of(int64_t value, const NativeInteger& prime);
// Of the nearest integer, however large.
NativeInteger residue_of(double value, const NativeInteger& prime);

// The coefficients lie in [0, t), or around zero if `centred`.
DCRTPoly encode_residues(const RingContext& context, const std::vector<int64_t>& slots, const Basis& basis,
                         bool centred);
DCRTPoly encode_reals(const RingContext& context, const std::vector<double>& slots, const Basis& basis, double scale);

// `plain` has its coefficients modulo t.
std::vector<int64_t> decode_residues(const RingContext& context, lbcrypto::NativePoly plain);
std::vector<double> decode_reals(const RingContext& context, const std::vector<double>& coefficients, double scale);

// A polynomial's coefficients as whole numbers around zero, in mixed radix: d0 + d1·q0 + d2·q0·q1 + …
class CentredCoefficients {
 public:
  explicit CentredCoefficients(DCRTPoly polynomial);
  std::vector<double> as_reals() const;
  NativeVector modulo(const NativeInteger& modulus) const;
  // How many bits the largest one is below half the modulus.
  double headroom() const;

 private:
  std::vector<NativeVector> digits_;
};

}  // namespace engine
