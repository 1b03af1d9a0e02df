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

class RingEvaluator final : public Evaluator {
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

  uint64_t key_bytes() const override { return ring_key_bytes(); }
  std::string export_keys() const override { return export_ring_keys(); }

 private:
  void apply_in_place(const Operation& operation, RingCiphertext& value) const {
    const auto& [opcode, operands, integers, reals] = operation;
    switch (opcode) {
      case Opcode::add: return scheme_->EvalAddInPlace(value.data, ring_value(*operands.at(1)).data);
      case Opcode::subtract: return scheme_->EvalSubInPlace(value.data, ring_value(*operands.at(1)).data);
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
      case Opcode::multiply_mask: return multiply_mask(value, integers, reals);
      case Opcode::rescale: return rescale(value, integers.at(0), reals.at(0));
      case Opcode::drop_primes: return drop_to(value, integers.at(0));
      case Opcode::bootstrap: return bootstrap(value);
      default: throw std::invalid_argument("OpenFHE's levelled schemes do not have this operation");
    }
  }

  // A constant polynomial has the same value at every root, so it needs no transform.
  void add_integer(RingCiphertext& value, int64_t residue) const {
    const NativeInteger t = context_.parameters.plain_modulus;
    auto& towers = value.data->GetElements()[0].GetAllElements();
    for (size_t i = 0; i < towers.size(); i++) {
      const NativeInteger& prime = towers[i].GetModulus();
      NativeInteger constant = static_cast<uint64_t>(residue);
      // BFV holds m·Q/t, which is (−Q·m mod t)/t modulo Q.
      if (context_.is(Scheme::bfv)) {
        constant = constant.ModMul(context_.tables->GetNegQModt(), t).ModMul(context_.tables->GettInvModq()[i], prime);
      }
      towers[i] += constant;
    }
  }

  void multiply_mask(RingCiphertext& value, const std::vector<int64_t>& slots, const std::vector<double>& scale) const {
    const Basis basis = value.data->GetElements()[0].GetParams();
    DCRTPoly mask = context_.is(Scheme::ckks)
                        ? encode_reals(context_, {slots.begin(), slots.end()}, basis, scale.at(0) / value.scale)
                        : encode_residues(context_, slots, basis, true);
    if (context_.is(Scheme::ckks)) value.scale = scale[0];
    mask.SetFormat(Format::EVALUATION);
    for (DCRTPoly& part : value.data->GetElements()) part *= mask;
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
