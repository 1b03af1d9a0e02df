#include "engine/ring_evaluator.h"

#include "engine/ring_encoding.h"

namespace engine {
namespace {

// One round of bootstrapping is sure to get this many bits right. A second round then corrects the first's error.
constexpr uint32_t kFirstRoundBits = 14;

template <typename Number>
void multiply_by(RingCiphertext& value, Number factor) {
  for (DCRTPoly& part : value.data->GetElements()) {
    for (lbcrypto::NativePoly& tower : part.GetAllElements()) tower *= residue_of(factor, tower.GetModulus());
  }
}

// A BFV product is in coefficient form until it is relinearised, and OpenFHE adds the two forms without complaint.
lbcrypto::Ciphertext<DCRTPoly> in_format_of(const RingCiphertext& model, const RingCiphertext& value) {
  const Format format = model.data->GetElements()[0].GetFormat();
  if (value.data->GetElements()[0].GetFormat() == format) return value.data;
  const auto copy = value.data->Clone();
  for (DCRTPoly& part : copy->GetElements()) part.SetFormat(format);
  return copy;
}

Basis basis_of(const RingCiphertext& value) { return value.data->GetElements()[0].GetParams(); }

void add_plain(RingCiphertext& value, DCRTPoly plain) {
  plain.SetFormat(Format::EVALUATION);
  value.data->GetElements()[0] += plain;
}

void multiply_plain(RingCiphertext& value, DCRTPoly plain) {
  plain.SetFormat(Format::EVALUATION);
  for (DCRTPoly& part : value.data->GetElements()) part *= plain;
}

}  // namespace

RingEvaluator::RingEvaluator(const RingContext& context) : context_(context), scheme_(context.library->GetScheme()) {
  // OpenFHE's first packing builds its tables under a lock, which a new thread's first random number takes too. That
  // would never end on a worker thread, so it is done here.
  if (context.is(Scheme::ckks) || context.parameters.slots == 1) return;
  encode_residues(context, {0, 0}, context.tables->GetElementParams(), false);
}

void RingEvaluator::add(RingCiphertext& value, const RingCiphertext& other) const {
  scheme_->EvalAddInPlace(value.data, in_format_of(value, other));
}

void RingEvaluator::subtract(RingCiphertext& value, const RingCiphertext& other) const {
  scheme_->EvalSubInPlace(value.data, in_format_of(value, other));
}

void RingEvaluator::negate(RingCiphertext& value) const { scheme_->EvalNegateInPlace(value.data); }

RingCiphertext RingEvaluator::multiply(const RingCiphertext& a, const RingCiphertext& b) const {
  return {&a == &b ? scheme_->EvalSquare(a.data) : scheme_->EvalMult(a.data, b.data), a.scale * b.scale};
}

void RingEvaluator::relinearize(RingCiphertext& value) const { context_.library->RelinearizeInPlace(value.data); }

// BFV holds m·Q/t, which is (−Q·m mod t)/t modulo Q.
NativeInteger RingEvaluator::lifted(const NativeInteger& residue, const std::vector<lbcrypto::NativePoly>& towers,
                                    size_t tower) const {
  if (!context_.is(Scheme::bfv)) return residue;
  const NativeInteger t = context_.parameters.plain_modulus;
  return residue.ModMul(context_.negated_modulus(towers.size()), t)
      .ModMul(context_.tables->GettInvModq()[tower], towers[tower].GetModulus());
}

// A constant polynomial has the same value at every root, so it needs no transform.
void RingEvaluator::add_integer(RingCiphertext& value, int64_t residue) const {
  auto& towers = value.data->GetElements()[0].GetAllElements();
  for (size_t i = 0; i < towers.size(); i++) towers[i] += lifted(static_cast<uint64_t>(residue), towers, i);
}

void RingEvaluator::multiply_integer(RingCiphertext& value, int64_t factor) const { multiply_by(value, factor); }

void RingEvaluator::add_residues(RingCiphertext& value, const std::vector<int64_t>& slots) const {
  DCRTPoly plain = encode_residues(context_, slots, basis_of(value), false);
  auto& towers = plain.GetAllElements();
  for (size_t i = 0; context_.is(Scheme::bfv) && i < towers.size(); i++) {
    for (size_t k = 0; k < towers[i].GetLength(); k++) towers[i][k] = lifted(towers[i][k], towers, i);
  }
  add_plain(value, std::move(plain));
}

void RingEvaluator::multiply_residues(RingCiphertext& value, const std::vector<int64_t>& slots) const {
  multiply_plain(value, encode_residues(context_, slots, basis_of(value), true));
}

void RingEvaluator::add_real(RingCiphertext& value, double addend) const {
  for (lbcrypto::NativePoly& tower : value.data->GetElements()[0].GetAllElements()) {
    tower += residue_of(addend * value.scale, tower.GetModulus());
  }
}

void RingEvaluator::multiply_real(RingCiphertext& value, double factor, double result_scale) const {
  multiply_by(value, factor * (result_scale / value.scale));
  value.scale = result_scale;
}

void RingEvaluator::add_reals(RingCiphertext& value, const std::vector<double>& slots) const {
  add_plain(value, encode_reals(context_, slots, basis_of(value), value.scale));
}

void RingEvaluator::multiply_reals(RingCiphertext& value, const std::vector<double>& slots, double result_scale) const {
  multiply_plain(value, encode_reals(context_, slots, basis_of(value), result_scale / value.scale));
  value.scale = result_scale;
}

RingCiphertext RingEvaluator::rotate(const RingCiphertext& value, int64_t steps) const {
  return {context_.library->EvalAtIndex(value.data, steps), value.scale};
}

Digits RingEvaluator::decompose(const RingCiphertext& value) const {
  return scheme_->EvalFastRotationPrecompute(value.data);
}

RingCiphertext RingEvaluator::rotate(const RingCiphertext& value, int64_t steps, const Digits& digits) const {
  return {scheme_->EvalFastRotation(value.data, steps, 2 * context_.parameters.ring_degree, digits), value.scale};
}

void RingEvaluator::rescale(RingCiphertext& value, size_t primes_left, double planned_scale) const {
  const size_t primes = value.prime_count();
  if (primes < primes_left || primes_left == 0) throw std::logic_error("the ciphertext has fewer primes than planned");
  // BFV's `ModReduce` does nothing.
  if (context_.is(Scheme::bfv)) {
    value.data = scheme_->Compress(value.data, primes_left, 0);
    return;
  }
  value.data->SetNoiseScaleDeg(primes - primes_left);
  if (primes > primes_left) scheme_->ModReduceInternalInPlace(value.data, primes - primes_left);
  if (!context_.is(Scheme::ckks)) return;
  for (size_t i = primes_left; i < primes; i++) value.scale /= static_cast<double>(context_.parameters.primes.at(i));
  // The plan computes the same scale in another order. Any larger difference is a fault, never papered over.
  if (std::abs(value.scale / planned_scale - 1) > 0x1p-48) throw std::logic_error("the scale is not the planned one");
  value.scale = planned_scale;
}

void RingEvaluator::drop_primes(RingCiphertext& value, size_t primes_left) const {
  const size_t primes = value.prime_count();
  if (primes < primes_left) throw std::logic_error("the ciphertext has fewer primes than planned");
  if (primes > primes_left) scheme_->LevelReduceInternalInPlace(value.data, primes - primes_left);
}

// Bootstrapping returns the encoded integers as they went in, so the plan's scale still describes them. It reads
// OpenFHE's own record of level and scale, which nothing else here keeps.
void RingEvaluator::bootstrap(RingCiphertext& value) const {
  value.data->SetEncodingType(lbcrypto::CKKS_PACKED_ENCODING);
  value.data->SetSlots(context_.bootstrap_slots());
  value.data->SetNoiseScaleDeg(1);
  value.data->SetScalingFactor(context_.tables->GetScalingFactorReal());
  value.data->SetLevel(context_.tables->GetElementParams()->GetParams().size() - value.prime_count());
  value.data = context_.library->EvalBootstrap(value.data, 2, kFirstRoundBits);
  scheme_->ModReduceInternalInPlace(value.data, value.data->GetNoiseScaleDeg() - 1);
  value.data->SetNoiseScaleDeg(0);
  drop_primes(value, context_.parameters.primes.size());
}

}  // namespace engine
