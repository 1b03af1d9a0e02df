#include "openfhe/open.h"
#include "openfhe/ring_encoding.h"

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

size_t prime_count(const RingCiphertext& value) { return value.data->GetElements()[0].GetNumOfElements(); }

// A BFV product is in coefficient form until it is relinearised, and OpenFHE adds the two forms without complaint.
lbcrypto::Ciphertext<DCRTPoly> in_format_of(const RingCiphertext& model, const Ciphertext& value) {
  const Format format = model.data->GetElements()[0].GetFormat();
  if (ring_value(value).data->GetElements()[0].GetFormat() == format) return ring_value(value).data;
  const auto copy = ring_value(value).data->Clone();
  for (DCRTPoly& part : copy->GetElements()) part.SetFormat(format);
  return copy;
}

class RingEvaluator final : public OpenFheEvaluator {
 public:
  explicit RingEvaluator(const RingContext& context) : context_(context), scheme_(context.library->GetScheme()) {}

  Value apply(Operation operation) override {
    const Value& first = operation.operands.at(0);
    const RingCiphertext& a = ring_value(*first);
    switch (operation.opcode) {
      case Opcode::multiply: {
        const RingCiphertext& b = ring_value(*operation.operands.at(1));
        const auto product = &a == &b ? scheme_->EvalSquare(a.data) : scheme_->EvalMult(a.data, b.data);
        return std::make_shared<RingCiphertext>(product, a.scale * b.scale);
      }
      case Opcode::rotate:
        return std::make_shared<RingCiphertext>(context_.library->EvalAtIndex(a.data, operation.integers.at(0)),
                                                a.scale);
      default:
        Value result = first.use_count() == 1 ? first : std::make_shared<RingCiphertext>(a.data->Clone(), a.scale);
        apply_in_place(operation, static_cast<RingCiphertext&>(*result));
        return result;
    }
  }

  // The digits of the value are found once, for all the keys.
  std::vector<Value> rotate_many(const Value& value, const std::vector<int64_t>& steps) override {
    const RingCiphertext& a = ring_value(*value);
    const auto digits = scheme_->EvalFastRotationPrecompute(a.data);
    std::vector<Value> rotated;
    for (const int64_t step : steps) {
      const auto made = scheme_->EvalFastRotation(a.data, step, 2 * context_.parameters.ring_degree, digits);
      rotated.push_back(std::make_shared<RingCiphertext>(made, a.scale));
    }
    return rotated;
  }

  uint64_t key_bytes() const override { return ring_key_bytes(); }
  std::string export_keys() const override { return export_ring_keys(); }

 private:
  void apply_in_place(const Operation& operation, RingCiphertext& value) const {
    const auto& [opcode, operands, integers, reals] = operation;
    switch (opcode) {
      case Opcode::add: return scheme_->EvalAddInPlace(value.data, in_format_of(value, *operands.at(1)));
      case Opcode::subtract: return scheme_->EvalSubInPlace(value.data, in_format_of(value, *operands.at(1)));
      case Opcode::negate: return scheme_->EvalNegateInPlace(value.data);
      case Opcode::relinearize: return context_.library->RelinearizeInPlace(value.data);
      case Opcode::add_integer: return add_integer(value, integers.at(0));
      case Opcode::multiply_integer: return multiply_by(value, integers.at(0));
      case Opcode::add_real:
        for (lbcrypto::NativePoly& tower : value.data->GetElements()[0].GetAllElements()) {
          tower += residue_of(reals.at(0) * value.scale, tower.GetModulus());
        }
        return;
      case Opcode::multiply_real:
        multiply_by(value, reals.at(0) * (reals.at(1) / value.scale));
        value.scale = reals[1];
        return;
      case Opcode::add_slots: return add_slots(value, integers, reals);
      case Opcode::multiply_slots: return multiply_slots(value, integers, reals);
      case Opcode::rescale: return rescale(value, integers.at(0), reals.at(0));
      case Opcode::drop_primes: return drop_to(value, integers.at(0));
      case Opcode::bootstrap: return bootstrap(value);
      default: throw std::invalid_argument("OpenFHE's levelled schemes do not have this operation");
    }
  }

  // BFV holds m·Q/t, which is (−Q·m mod t)/t modulo Q.
  NativeInteger lifted(const NativeInteger& residue, size_t tower, const NativeInteger& prime) const {
    if (!context_.is(Scheme::bfv)) return residue;
    const NativeInteger t = context_.parameters.plain_modulus;
    return residue.ModMul(context_.tables->GetNegQModt(), t).ModMul(context_.tables->GettInvModq()[tower], prime);
  }

  // A constant polynomial has the same value at every root, so it needs no transform.
  void add_integer(RingCiphertext& value, int64_t residue) const {
    auto& towers = value.data->GetElements()[0].GetAllElements();
    for (size_t i = 0; i < towers.size(); i++) {
      towers[i] += lifted(static_cast<uint64_t>(residue), i, towers[i].GetModulus());
    }
  }

  void add_slots(RingCiphertext& value, const std::vector<int64_t>& residues, const std::vector<double>& reals) const {
    const Basis basis = value.data->GetElements()[0].GetParams();
    DCRTPoly plain = context_.is(Scheme::ckks) ? encode_reals(context_, reals, basis, value.scale)
                                               : encode_residues(context_, residues, basis, false);
    auto& towers = plain.GetAllElements();
    for (size_t i = 0; context_.is(Scheme::bfv) && i < towers.size(); i++) {
      for (size_t k = 0; k < towers[i].GetLength(); k++) towers[i][k] = lifted(towers[i][k], i, towers[i].GetModulus());
    }
    plain.SetFormat(Format::EVALUATION);
    value.data->GetElements()[0] += plain;
  }

  void multiply_slots(RingCiphertext& value, const std::vector<int64_t>& residues, std::vector<double> reals) const {
    const Basis basis = value.data->GetElements()[0].GetParams();
    DCRTPoly plain;
    if (context_.is(Scheme::ckks)) {
      const double result_scale = reals.at(context_.parameters.slots);
      reals.pop_back();
      plain = encode_reals(context_, reals, basis, result_scale / value.scale);
      value.scale = result_scale;
    } else {
      plain = encode_residues(context_, residues, basis, true);
    }
    plain.SetFormat(Format::EVALUATION);
    for (DCRTPoly& part : value.data->GetElements()) part *= plain;
  }

  void rescale(RingCiphertext& value, size_t primes_left, double planned_scale) const {
    const size_t primes = prime_count(value);
    value.data->SetNoiseScaleDeg(primes - primes_left);
    if (primes > primes_left) scheme_->ModReduceInternalInPlace(value.data, primes - primes_left);
    if (!context_.is(Scheme::ckks)) return;
    for (size_t i = primes_left; i < primes; i++) value.scale /= static_cast<double>(context_.parameters.primes.at(i));
    // The plan computes the same scale in another order. Any larger difference is a fault, never papered over.
    if (std::abs(value.scale / planned_scale - 1) > 0x1p-48) throw std::logic_error("the scale is not the planned one");
    value.scale = planned_scale;
  }

  void drop_to(RingCiphertext& value, size_t primes_left) const {
    const size_t primes = prime_count(value);
    if (primes < primes_left) throw std::logic_error("the ciphertext has fewer primes than planned");
    if (primes > primes_left) scheme_->LevelReduceInternalInPlace(value.data, primes - primes_left);
  }

  // Bootstrapping returns the encoded integers as they went in, so the plan's scale still describes them. It reads
  // OpenFHE's own record of level and scale, which nothing else here keeps.
  void bootstrap(RingCiphertext& value) const {
    value.data->SetEncodingType(lbcrypto::CKKS_PACKED_ENCODING);
    value.data->SetSlots(context_.bootstrap_slots());
    value.data->SetNoiseScaleDeg(1);
    value.data->SetScalingFactor(context_.tables->GetScalingFactorReal());
    value.data->SetLevel(context_.tables->GetElementParams()->GetParams().size() - prime_count(value));
    value.data = context_.library->EvalBootstrap(value.data, 2, kFirstRoundBits);
    scheme_->ModReduceInternalInPlace(value.data, value.data->GetNoiseScaleDeg() - 1);
    value.data->SetNoiseScaleDeg(0);
    drop_to(value, context_.parameters.primes.size());
  }

  const RingContext& context_;
  const std::shared_ptr<lbcrypto::SchemeBase<DCRTPoly>> scheme_;
};

}  // namespace

std::unique_ptr<Evaluator> make_ring_evaluator(const RingContext& context) {
  return std::make_unique<RingEvaluator>(context);
}

}  // namespace engine
