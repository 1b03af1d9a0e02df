// OpenFHE's bootstrapped gates: CGGI (its GINX method) and FHEW (its AP method).
#include "engine/gates.h"

#include "engine/gate_keys.h"
#include "engine/gate_parameters.h"
#include "engine/gate_storage.h"
#include "engine/open.h"

namespace engine {
namespace {

using lbcrypto::BinFHEContext;
using lbcrypto::LWECiphertext;

class GateClient final : public Client {
 public:
  GateClient(const BinFHEContext& library, lbcrypto::LWEPrivateKey secret)
      : library_(library), secret_(std::move(secret)) {}

  Value encrypt(const Slots& slots) override {
    return std::make_shared<Bit>(library_.Encrypt(secret_, slots.integers.at(0)));
  }

  Slots decrypt(const Ciphertext& value) override {
    lbcrypto::LWEPlaintext bit = 0;
    library_.Decrypt(secret_, sample_of(value), &bit);
    return {{bit}, {}};
  }

  // A bit is 0 or q/4, so it decrypts while the error is below q/8. Decrypting modulo q/2 shows that error.
  double noise_budget(const Ciphertext& value) override {
    const auto steps = sample_of(value)->GetModulus().ConvertToInt<int64_t>() / 2;
    lbcrypto::LWEPlaintext phase = 0;
    library_.Decrypt(secret_, sample_of(value), &phase, steps);
    const double error = std::abs(std::remainder(static_cast<double>(phase), steps / 4.0));
    return std::log2(steps / 8.0 / std::max(error, 0.5));
  }

 private:
  const BinFHEContext& library_;
  const lbcrypto::LWEPrivateKey secret_;
};

class GateEvaluator final : public OpenFheEvaluator {
 public:
  explicit GateEvaluator(const BinFHEContext& library) : library_(library) {}

  Value apply(Operation operation) override {
    const auto operand = [&](size_t position) { return sample_of(*operation.operands.at(position)); };
    // A gate throws if it is given one ciphertext twice. The compiler folds every such gate away.
    const auto gate = [&](lbcrypto::BINGATE kind) { return library_.EvalBinGate(kind, operand(0), operand(1)); };
    switch (operation.opcode) {
      case Opcode::gate_not: return std::make_shared<Bit>(library_.EvalNOT(operand(0)));
      case Opcode::gate_and: return std::make_shared<Bit>(gate(lbcrypto::AND));
      case Opcode::gate_or: return std::make_shared<Bit>(gate(lbcrypto::OR));
      case Opcode::gate_xor: return std::make_shared<Bit>(gate(lbcrypto::XOR));
      // CMUX takes the choice for false first, and the condition last.
      case Opcode::gate_mux:
        return std::make_shared<Bit>(library_.EvalBinGate(lbcrypto::CMUX, {operand(2), operand(1), operand(0)}));
      default: throw std::invalid_argument("OpenFHE's gate schemes do not have this operation");
    }
  }

  uint64_t key_bytes() const override { return gate_key_bytes(library_); }
  std::string export_keys() const override { return export_gate_keys(library_); }

 private:
  const BinFHEContext& library_;
};

class GateContext final : public Context {
 public:
  explicit GateContext(Scheme scheme) {
    set_up_gates(library_, scheme == Scheme::cggi ? lbcrypto::GINX : lbcrypto::AP);
    samples_ = library_.GetParams()->GetLWEParams();
  }

  Description describe() const override {
    Description description = describe_openfhe();
    description.ring_degree = samples_->GetN();
    description.lwe_dimension = samples_->Getn();
    return description;
  }

  Parties generate_keys() override {
    const lbcrypto::LWEPrivateKey secret = library_.KeyGen();
    generate_gate_keys(library_, secret);
    return {make_gate_client(library_, secret), make_gate_evaluator(library_)};
  }

  std::unique_ptr<Evaluator> import_keys(std::string_view bytes) override {
    import_gate_keys(library_, bytes);
    return make_gate_evaluator(library_);
  }

  std::string export_ciphertext(const Ciphertext& value) const override { return export_sample(*sample_of(value)); }

  Value import_ciphertext(std::string_view bytes) const override {
    const LWECiphertext sample = import_sample(bytes, samples_->Getq());
    if (sample->GetLength() != samples_->Getn()) throw std::invalid_argument("the ciphertext has the wrong dimension");
    return std::make_shared<Bit>(sample);
  }

  std::unique_ptr<Exchange> open_exchange() override { return make_gate_exchange(library_); }

 private:
  BinFHEContext library_;
  std::shared_ptr<lbcrypto::LWECryptoParams> samples_;
};

}  // namespace

std::unique_ptr<Client> make_gate_client(const BinFHEContext& library, lbcrypto::LWEPrivateKey secret) {
  return std::make_unique<GateClient>(library, std::move(secret));
}

std::unique_ptr<Evaluator> make_gate_evaluator(const BinFHEContext& library) {
  return std::make_unique<GateEvaluator>(library);
}

std::unique_ptr<Context> open_gates(const Parameters& parameters) {
  return std::make_unique<GateContext>(parameters.scheme);
}

}  // namespace engine
