// SEAL's evaluator with its keys, and the few operations that it lacks.
#pragma once

#include <seal/util/polyarithsmallmod.h>

#include "shared/library.h"

class Evaluator : public seal::Evaluator {
 public:
  Evaluator(const Setup& setup, std::istream& keys)
      : seal::Evaluator(setup.context), encoder(setup.encoder), context_(setup.context) {
    if (kRelinearizes) relin_keys.load(context_, keys);
    if (!kRotations.empty()) galois_keys.load(context_, keys);
  }

  seal::parms_id_type level_with(size_t primes) const { return ::level_with(context_, primes); }

  // `multiply_plain` would encode a whole plaintext, and take -1 for t - 1, with t times the noise.
  void multiply_integer_inplace(Ciphertext& value, int64_t factor) const {
    const seal::util::PolyIter parts(value);
    const auto level = context_.get_context_data(value.parms_id());
    seal::util::multiply_poly_scalar_coeffmod(parts, value.size(), std::llabs(factor), level->parms().coeff_modulus(),
                                              parts);
    if (factor < 0) negate_inplace(value);
  }
  // if ckks

  void add_reals_inplace(Ciphertext& value, const std::vector<double>& addends) const {
    add_plain_inplace(value, encoder.encode(addends, value.parms_id(), value.scale()));
  }

  // SEAL adds only ciphertexts whose scales agree to the last bit, so a scale is set to the planned one. A difference
  // past a double's rounding is a fault in the circuit, and overwriting it would give a wrong result.
  static void round_scale_as_planned(Ciphertext& value, double planned) {
    if (std::abs(value.scale() / planned - 1) > 0x1p-48) throw std::logic_error("the scale is not the planned one");
    value.scale() = planned;
  }

  void multiply_reals_inplace(Ciphertext& value, const std::vector<double>& factors, double result_scale) const {
    multiply_plain_inplace(value, encoder.encode(factors, value.parms_id(), result_scale / value.scale()));
    round_scale_as_planned(value, result_scale);
  }

  void rescale_inplace(Ciphertext& value, size_t primes_left, double result_scale) const {
    rescale_to_inplace(value, level_with(primes_left));
    round_scale_as_planned(value, result_scale);
  }
  // end

  const decltype(Setup::encoder)& encoder;
  seal::RelinKeys relin_keys;
  seal::GaloisKeys galois_keys;

 private:
  const seal::SEALContext& context_;
};
