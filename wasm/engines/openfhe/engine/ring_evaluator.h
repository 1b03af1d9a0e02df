// Operations on ciphertexts, with the evaluation keys in OpenFHE's store. Those that return nothing work in place.
#pragma once

#include "engine/ring_context.h"

namespace engine {

using Digits = std::shared_ptr<std::vector<DCRTPoly>>;

class RingEvaluator {
 public:
  explicit RingEvaluator(const RingContext& context);

  void add(RingCiphertext& value, const RingCiphertext& other) const;
  void subtract(RingCiphertext& value, const RingCiphertext& other) const;
  void negate(RingCiphertext& value) const;
  RingCiphertext multiply(const RingCiphertext& a, const RingCiphertext& b) const;
  void relinearize(RingCiphertext& value) const;

  void add_integer(RingCiphertext& value, int64_t residue) const;
  void multiply_integer(RingCiphertext& value, int64_t factor) const;
  void add_residues(RingCiphertext& value, const std::vector<int64_t>& slots) const;
  void multiply_residues(RingCiphertext& value, const std::vector<int64_t>& slots) const;

  void add_real(RingCiphertext& value, double addend) const;
  void multiply_real(RingCiphertext& value, double factor, double result_scale) const;
  void add_reals(RingCiphertext& value, const std::vector<double>& slots) const;
  void multiply_reals(RingCiphertext& value, const std::vector<double>& slots, double result_scale) const;

  RingCiphertext rotate(const RingCiphertext& value, int64_t steps) const;
  // The digits of a value are found once, for all its rotations.
  Digits decompose(const RingCiphertext& value) const;
  RingCiphertext rotate(const RingCiphertext& value, int64_t steps, const Digits& digits) const;

  // Only CKKS has a scale.
  void rescale(RingCiphertext& value, size_t primes_left, double planned_scale = 0) const;
  void drop_primes(RingCiphertext& value, size_t primes_left) const;
  void bootstrap(RingCiphertext& value) const;

 private:
  NativeInteger lifted(const NativeInteger& residue, const std::vector<lbcrypto::NativePoly>& towers,
                       size_t tower) const;

  const RingContext& context_;
  const std::shared_ptr<lbcrypto::SchemeBase<DCRTPoly>> scheme_;
};

}  // namespace engine
