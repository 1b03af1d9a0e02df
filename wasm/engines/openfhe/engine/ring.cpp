// OpenFHE's levelled schemes behind the interpreter's calls. The ring_ files know nothing of the interpreter, because
// exported projects carry them too.
#include <set>

#include "engine/levelled.h"
#include "engine/open.h"
#include "engine/ring_client.h"
#include "engine/ring_evaluator.h"
#include "engine/ring_storage.h"
#include "interpreter/checks.h"

namespace engine {
namespace {

// OpenFHE throws inside its parallel loops, where an exception ends the process. So what would make it throw there is
// refused here first.
void check_moduli(const Parameters& chosen) {
  const auto suits_ring = [&](uint64_t modulus) {
    return modulus < uint64_t{1} << 60 && modulus % (2 * chosen.ring_degree) == 1 &&
           lbcrypto::MillerRabinPrimalityTest(NativeInteger(modulus), 20);
  };
  std::set<uint64_t> distinct;
  for (const auto& primes : {chosen.primes, chosen.special_primes}) {
    for (const uint64_t prime : primes) {
      require_that(suits_ring(prime), "a modulus is not a prime below 2^60 that is 1 modulo twice the ring degree");
      require_that(distinct.insert(prime).second, "a prime comes twice");
    }
  }
  require_that(!chosen.special_primes.empty() || !(chosen.relinearizes || chosen.bootstraps || chosen.rotations.size()),
               "keys are asked for without a prime for key switching");
  if (chosen.scheme == Scheme::ckks) return;
  const uint64_t t = chosen.plain_modulus;
  require_that(t >= 2 && t < uint64_t{1} << 60, "the plaintext modulus is not from 2 to 2^60");
  require_that(chosen.slots == 1 || suits_ring(t), "the plaintext modulus allows no slots");
  for (const uint64_t prime : distinct) require_that(t % prime != 0, "a prime divides the plaintext modulus");
}

void check_operands(const Operation& operation) {
  const RingCiphertext& first = held_by(*operation.operands.at(0));
  const Opcode opcode = operation.opcode;
  const bool takes_product = opcode == Opcode::add || opcode == Opcode::subtract || opcode == Opcode::negate ||
                             opcode == Opcode::multiply_integer || opcode == Opcode::relinearize;
  for (const Value& operand : operation.operands) {
    require_that(held_by(*operand).prime_count() == first.prime_count(), "the operands are at different levels");
    require_that(takes_product || !is_product(held_by(*operand)), "a product has not been relinearised");
  }
  if (opcode != Opcode::rescale && opcode != Opcode::drop_primes) return;
  const int64_t left = operation.integers.at(0);
  require_that(left >= 1 && left <= static_cast<int64_t>(first.prime_count()), "no level has that many primes");
}

class LevelledClient final : public Client {
 public:
  LevelledClient(const RingContext& context, lbcrypto::KeyPair<DCRTPoly> keys) : client_(context, std::move(keys)) {}

  Value encrypt(const Slots& slots) override { return wrapped(client_.encrypt(slots)); }
  Slots decrypt(const Ciphertext& value) override { return client_.decrypt(held_by(value)); }
  double noise_budget(const Ciphertext& value) override { return client_.noise_budget(held_by(value)); }

 private:
  const RingClient client_;
};

class LevelledEvaluator final : public OpenFheEvaluator {
 public:
  explicit LevelledEvaluator(const RingContext& context) : ring_(context), is_ckks_(context.is(Scheme::ckks)) {}

  Value apply(Operation operation) override {
    check_operands(operation);
    const Value& first = operation.operands.at(0);
    switch (operation.opcode) {
      case Opcode::multiply: return wrapped(ring_.multiply(held_by(*first), held_by(*operation.operands.at(1))));
      case Opcode::rotate: return wrapped(ring_.rotate(held_by(*first), operation.integers.at(0)));
      default:
        Value result = first.use_count() == 1 ? first : wrapped(held_by(*first));
        apply_in_place(operation, static_cast<RingValue&>(*result).held);
        return result;
    }
  }

  std::vector<Value> rotate_many(const Value& value, const std::vector<int64_t>& steps) override {
    check_operands({Opcode::rotate, {value}, {}, {}});
    const Digits digits = ring_.decompose(held_by(*value));
    std::vector<Value> rotated;
    for (const int64_t step : steps) rotated.push_back(wrapped(ring_.rotate(held_by(*value), step, digits)));
    return rotated;
  }

  uint64_t key_bytes() const override { return ring_key_bytes(); }
  std::string export_keys() const override { return export_ring_keys(); }

 private:
  void apply_in_place(const Operation& operation, RingCiphertext& value) const {
    const auto& [opcode, operands, integers, reals] = operation;
    switch (opcode) {
      case Opcode::add: return ring_.add(value, held_by(*operands.at(1)));
      case Opcode::subtract: return ring_.subtract(value, held_by(*operands.at(1)));
      case Opcode::negate: return ring_.negate(value);
      case Opcode::relinearize: return ring_.relinearize(value);
      case Opcode::add_integer: return ring_.add_integer(value, integers.at(0));
      case Opcode::multiply_integer: return ring_.multiply_integer(value, integers.at(0));
      case Opcode::add_real: return ring_.add_real(value, reals.at(0));
      case Opcode::multiply_real: return ring_.multiply_real(value, reals.at(0), reals.at(1));
      case Opcode::add_slots: return is_ckks_ ? ring_.add_reals(value, reals) : ring_.add_residues(value, integers);
      case Opcode::multiply_slots:
        if (!is_ckks_) return ring_.multiply_residues(value, integers);
        return ring_.multiply_reals(value, {reals.begin(), reals.end() - 1}, reals.back());
      case Opcode::rescale: return ring_.rescale(value, integers.at(0), reals.at(0));
      case Opcode::drop_primes: return ring_.drop_primes(value, integers.at(0));
      case Opcode::bootstrap: return ring_.bootstrap(value);
      default: throw std::invalid_argument("OpenFHE's levelled schemes do not have this operation");
    }
  }

  const RingEvaluator ring_;
  const bool is_ckks_;
};

class LevelledContext final : public Context {
 public:
  explicit LevelledContext(Parameters chosen) : ring_(std::move(chosen)) {}

  Description describe() const override {
    const auto& [parameters, tables, library] = ring_;
    Description description = describe_openfhe();
    description.ring_degree = library->GetRingDimension();
    const auto widest = parameters.special_primes.empty() ? tables->GetElementParams() : tables->GetParamsQP();
    for (const auto& tower : widest->GetParams()) description.primes.push_back(tower->GetModulus().ConvertToInt());
    return description;
  }

  Parties generate_keys() override {
    return {make_levelled_client(ring_, generate_ring_keys(ring_)), make_levelled_evaluator(ring_)};
  }

  std::unique_ptr<Evaluator> import_keys(std::string_view bytes) override {
    import_ring_keys(ring_, bytes);
    return make_levelled_evaluator(ring_);
  }

  std::string export_ciphertext(const Ciphertext& value) const override {
    return export_ring_ciphertext(held_by(value));
  }

  Value import_ciphertext(std::string_view bytes) const override {
    return wrapped(import_ring_ciphertext(ring_, bytes));
  }

  std::unique_ptr<Exchange> open_exchange() override { return make_levelled_exchange(ring_); }

 private:
  const RingContext ring_;
};

}  // namespace

std::unique_ptr<Client> make_levelled_client(const RingContext& context, lbcrypto::KeyPair<DCRTPoly> keys) {
  return std::make_unique<LevelledClient>(context, std::move(keys));
}

std::unique_ptr<Evaluator> make_levelled_evaluator(const RingContext& context) {
  return std::make_unique<LevelledEvaluator>(context);
}

std::unique_ptr<Context> open_ring(Parameters parameters) {
  check_moduli(parameters);
  return std::make_unique<LevelledContext>(std::move(parameters));
}

}  // namespace engine
