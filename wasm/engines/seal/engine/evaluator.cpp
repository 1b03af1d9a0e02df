#include <seal/util/polyarithsmallmod.h>

#include <cmath>
#include <sstream>

#include "seal_context.h"

namespace engine {
namespace {

constexpr auto kUncompressed = seal::compr_mode_type::none;

// The plan and SEAL compute the same scale in a different order, so their doubles can differ in the last bits, and
// SEAL adds only ciphertexts whose scales agree to the last bit. Any larger difference is a fault, never papered over.
void round_scale_as_planned(seal::Ciphertext& value, double planned) {
  if (std::abs(value.scale() / planned - 1) > 0x1p-48) throw std::logic_error("the scale is not the planned one");
  value.scale() = planned;
}

class SealEvaluator final : public Evaluator {
 public:
  SealEvaluator(const SealContext& context, EvaluationKeys keys)
      : context_(context), evaluator_(context.seal), keys_(std::move(keys)) {}

  Value apply(Operation operation) override {
    const Value& first = operation.operands.at(0);
    Value result =
        first.use_count() == 1 ? first : std::make_shared<SealCiphertext>(static_cast<SealCiphertext&>(*first));
    apply_in_place(operation, static_cast<SealCiphertext&>(*result).data);
    return result;
  }

  uint64_t key_bytes() const override {
    return (keys_.relinearization.size() ? keys_.relinearization.save_size(kUncompressed) : 0) +
           (keys_.rotation.size() ? keys_.rotation.save_size(kUncompressed) : 0);
  }

  std::string export_keys() const override {
    std::ostringstream stream;
    if (keys_.relinearization.size()) keys_.relinearization.save(stream, kUncompressed);
    if (keys_.rotation.size()) keys_.rotation.save(stream, kUncompressed);
    return std::move(stream).str();
  }

 private:
  void apply_in_place(const Operation& operation, seal::Ciphertext& value) const {
    const auto& [opcode, operands, integers, reals] = operation;
    switch (opcode) {
      case Opcode::add: return evaluator_.add_inplace(value, unwrap(*operands.at(1)));
      case Opcode::subtract: return evaluator_.sub_inplace(value, unwrap(*operands.at(1)));
      case Opcode::negate: return evaluator_.negate_inplace(value);
      case Opcode::multiply:
        if (operands.at(1) == operands[0]) return evaluator_.square_inplace(value);
        return evaluator_.multiply_inplace(value, unwrap(*operands[1]));
      case Opcode::relinearize: return evaluator_.relinearize_inplace(value, keys_.relinearization);
      case Opcode::multiply_integer: return multiply_integer(value, integers.at(0));
      case Opcode::add_integer:
      case Opcode::add_real:
      case Opcode::add_slots:
        if (!context_.is_ckks()) return evaluator_.add_plain_inplace(value, context_.integers().encode(integers));
        return evaluator_.add_plain_inplace(value, context_.reals().encode(reals, value.parms_id(), value.scale()));
      case Opcode::multiply_real:
      case Opcode::multiply_slots:
        if (context_.is_ckks()) return multiply_reals(value, {reals.begin(), reals.end() - 1}, reals.back());
        return evaluator_.multiply_plain_inplace(value, context_.integers().encode(integers));
      case Opcode::rescale:
        if (!context_.is_ckks())
          return evaluator_.mod_switch_to_inplace(value, level_with(context_.seal, integers.at(0)));
        evaluator_.rescale_to_inplace(value, level_with(context_.seal, integers.at(0)));
        return round_scale_as_planned(value, reals.at(0));
      case Opcode::drop_primes:
        return evaluator_.mod_switch_to_inplace(value, level_with(context_.seal, integers.at(0)));
      case Opcode::rotate:
        if (context_.is_ckks()) return evaluator_.rotate_vector_inplace(value, integers.at(0), keys_.rotation);
        return evaluator_.rotate_rows_inplace(value, integers.at(0), keys_.rotation);
      default: throw std::invalid_argument("SEAL does not have this operation");
    }
  }

  // `multiply_plain` would take -1 for t - 1, with t times the noise, and for BGV it would transform a whole plaintext.
  void multiply_integer(seal::Ciphertext& value, int64_t factor) const {
    const auto& primes = context_.seal.get_context_data(value.parms_id())->parms().coeff_modulus();
    const seal::util::PolyIter polynomials(value);
    seal::util::multiply_poly_scalar_coeffmod(polynomials, value.size(), std::llabs(factor), primes, polynomials);
    if (factor < 0) evaluator_.negate_inplace(value);
  }

  void multiply_reals(seal::Ciphertext& value, const std::vector<double>& factors, double result_scale) const {
    evaluator_.multiply_plain_inplace(value,
                                      context_.reals().encode(factors, value.parms_id(), result_scale / value.scale()));
    round_scale_as_planned(value, result_scale);
  }

  const SealContext& context_;
  seal::Evaluator evaluator_;
  EvaluationKeys keys_;
};

}  // namespace

std::unique_ptr<Evaluator> make_evaluator(const SealContext& context, EvaluationKeys keys) {
  return std::make_unique<SealEvaluator>(context, std::move(keys));
}

}  // namespace engine
