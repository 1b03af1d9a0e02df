// The keys and ciphertexts of OpenFHE's BFV, BGV and CKKS between parties.
#include <key/evalkeyrelin.h>

#include "engine/levelled.h"
#include "engine/polynomial_blocks.h"
#include "engine/ring_client.h"

namespace engine {
namespace {

DCRTPoly secret_over(const Basis& basis, const Ternary& secret) {
  DCRTPoly polynomial(basis, Format::COEFFICIENT, true);
  for (lbcrypto::NativePoly& tower : polynomial.GetAllElements()) {
    for (size_t i = 0; i < secret.size(); i++) tower[i] = ternary_residue(secret[i], word_of(tower.GetModulus()));
  }
  polynomial.SetFormat(Format::EVALUATION);
  return polynomial;
}

size_t switching_key_count(const Parameters& chosen) { return chosen.relinearizes + chosen.rotations.size(); }

uint32_t automorphism_of(const RingContext& context, int64_t step) {
  return context.library->GetScheme()->FindAutomorphismIndex(step, 2 * context.parameters.ring_degree);
}

class LevelledOwner final : public KeyOwner {
 public:
  LevelledOwner(const RingContext& context, Ternary secret)
      : context_(context), secret_(std::move(secret)), fresh_(context.parameters, context.tables->GetElementParams()) {
    keys_.secretKey = std::make_shared<lbcrypto::PrivateKeyImpl<DCRTPoly>>(context.library);
    keys_.secretKey->SetPrivateElement(secret_over(context.tables->GetElementParams(), secret_));
    keys_.secretKey->SetKeyTag(kKeyTag);
  }

  void write_input(const Slots& slots, BlockWriter& out) override {
    const RingCiphertext value = RingClient(context_, keys_).encrypt(slots);
    const Polynomials& pair = value.data->GetElements();
    fresh_.write_seeded(pair[0], pair[1], keys_.secretKey->GetPrivateElement(), out);
  }

  // A public key is zero under the secret key.
  void write_public_key(BlockWriter& out) override { write_input({{0}, {0}}, out); }

  void write_evaluation_keys(BlockWriter& out) override {
    const auto& [parameters, tables, library] = context_;
    if (switching_key_count(parameters) == 0) return;
    const PolynomialBlocks whole(parameters, tables->GetParamsQP());
    const DCRTPoly secret = secret_over(tables->GetParamsQP(), secret_);
    const auto write = [&](const lbcrypto::EvalKey<DCRTPoly>& key, const DCRTPoly& under) {
      for (size_t digit = 0; digit < tables->GetNumPartQ(); digit++) {
        whole.write_seeded(key->GetBVector().at(digit), key->GetAVector().at(digit), under, out);
      }
    };
    // The scheme's calls return a key, where the context's would put it into OpenFHE's store.
    const auto scheme = library->GetScheme();
    if (parameters.relinearizes) write(scheme->EvalMultKeyGen(keys_.secretKey), secret);
    for (const int64_t step : parameters.rotations) {
      // OpenFHE switches keys before it rotates, so this key is under the secret that is rotated the other way.
      const uint32_t index = automorphism_of(context_, step);
      const auto inverse = NativeInteger(index).ModInverse(2 * parameters.ring_degree).ConvertToInt<uint32_t>();
      write(scheme->EvalAutomorphismKeyGen(keys_.secretKey, {index})->at(index), secret.AutomorphismTransform(inverse));
    }
  }

  std::unique_ptr<Client> client() override { return make_levelled_client(context_, keys_); }

 private:
  const RingContext& context_;
  const Ternary secret_;
  const PolynomialBlocks fresh_;
  lbcrypto::KeyPair<DCRTPoly> keys_;
};

class LevelledSender final : public Sender {
 public:
  LevelledSender(const RingContext& context, const lbcrypto::PublicKey<DCRTPoly>& key)
      : client_(context, {key, nullptr}), fresh_(context.parameters, context.tables->GetElementParams()) {}

  void write_input(const Slots& slots, BlockWriter& out) override {
    const RingCiphertext value = client_.encrypt(slots);
    for (const DCRTPoly& part : value.data->GetElements()) fresh_.write(part, out);
  }

 private:
  const RingClient client_;
  const PolynomialBlocks fresh_;
};

class LevelledExchange final : public Exchange {
 public:
  explicit LevelledExchange(const RingContext& context)
      : context_(context), chosen_(context.parameters), fresh_(chosen_, context.tables->GetElementParams()) {}

  size_t secret_length() const override { return chosen_.ring_degree; }

  std::unique_ptr<KeyOwner> owner_of(const Ternary& secret) override {
    return std::make_unique<LevelledOwner>(context_, secret);
  }

  uint64_t evaluation_key_bytes() const override {
    const size_t keys = switching_key_count(chosen_);
    return keys == 0 ? 0 : whole().seeded_bytes() * context_.tables->GetNumPartQ() * keys;
  }

  std::unique_ptr<Evaluator> read_evaluation_keys(BlockReader& in) override {
    KeyStore::ClearEvalMultKeys();
    KeyStore::ClearEvalAutomorphismKeys();
    if (chosen_.relinearizes) KeyStore::InsertEvalMultKey({read_switching_key(in)}, kKeyTag);
    const auto rotations = std::make_shared<std::map<uint32_t, lbcrypto::EvalKey<DCRTPoly>>>();
    for (const int64_t step : chosen_.rotations) (*rotations)[automorphism_of(context_, step)] = read_switching_key(in);
    KeyStore::InsertEvalAutomorphismKey(rotations, kKeyTag);
    return make_levelled_evaluator(context_);
  }

  std::unique_ptr<Sender> read_public_key(BlockReader& in) override {
    const auto key = std::make_shared<lbcrypto::PublicKeyImpl<DCRTPoly>>(context_.library, kKeyTag);
    key->SetPublicElements(fresh_.read_pair(in, true));
    return std::make_unique<LevelledSender>(context_, key);
  }

  Value read_input(BlockReader& in, bool is_shared) override {
    return value_of(fresh_.read_pair(in, !is_shared), chosen_.scale);
  }

  // OpenFHE's BGV drops only primes that are 1 modulo t, so no scheme here puts a factor on the plaintext.
  void write_output(const Ciphertext& value, BlockWriter& out) override {
    require_that(!is_product(held_by(value)), "a product has not been relinearised");
    if (!context_.is(Scheme::ckks)) out.number(1, chosen_.plain_modulus);
    const Polynomials& pair = held_by(value).data->GetElements();
    const PolynomialBlocks blocks(chosen_, pair[0].GetParams());
    for (const DCRTPoly& part : pair) blocks.write(part, out);
  }

  Value read_output(BlockReader& in, OutputLevel level) override {
    require_that(context_.is(Scheme::ckks) || in.number(chosen_.plain_modulus) == 1,
                 "the ciphertext has a factor that no evaluation gives");
    const Basis basis = std::make_shared<DCRTPoly::Params>(*context_.tables->GetElementParams());
    while (basis->GetParams().size() > level.primes) basis->PopLastParam();
    return value_of(PolynomialBlocks(chosen_, basis).read_pair(in, false), level.scale);
  }

 private:
  PolynomialBlocks whole() const { return {chosen_, context_.tables->GetParamsQP()}; }

  Value value_of(Polynomials pair, double scale) const {
    const auto data = std::make_shared<lbcrypto::CiphertextImpl<DCRTPoly>>(context_.library, kKeyTag);
    data->SetElements(std::move(pair));
    return wrapped({data, scale});
  }

  lbcrypto::EvalKey<DCRTPoly> read_switching_key(BlockReader& in) const {
    const PolynomialBlocks blocks = whole();
    Polynomials b(context_.tables->GetNumPartQ()), a(b.size());
    for (size_t digit = 0; digit < b.size(); digit++) {
      Polynomials pair = blocks.read_pair(in, true);
      b[digit] = std::move(pair[0]);
      a[digit] = std::move(pair[1]);
    }
    const auto key = std::make_shared<lbcrypto::EvalKeyRelinImpl<DCRTPoly>>(context_.library);
    key->SetKeyTag(kKeyTag);
    key->SetBVector(std::move(b));
    key->SetAVector(std::move(a));
    return key;
  }

  const RingContext& context_;
  const Parameters& chosen_;
  const PolynomialBlocks fresh_;
};

}  // namespace

std::unique_ptr<Exchange> make_levelled_exchange(const RingContext& context) {
  return std::make_unique<LevelledExchange>(context);
}

}  // namespace engine
