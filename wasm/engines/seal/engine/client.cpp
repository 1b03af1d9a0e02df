#include "seal_context.h"

namespace engine {
namespace {

seal::PublicKey public_key_of(const seal::KeyGenerator& generator) {
  seal::PublicKey key;
  generator.create_public_key(key);
  return key;
}

class SealClient final : public Client {
 public:
  SealClient(const SealContext& context, const seal::KeyGenerator& generator)
      : context_(context),
        encryptor_(context.seal, public_key_of(generator)),
        decryptor_(context.seal, generator.secret_key()) {}

  Value encrypt(const Slots& slots) override {
    auto value = std::make_shared<SealCiphertext>();
    encryptor_.encrypt(context_.encode(slots), value->data);
    return value;
  }

  Slots decrypt(const Ciphertext& value) override {
    seal::Plaintext plain;
    decryptor_.decrypt(unwrap(value), plain);
    return context_.is_ckks() ? Slots{{}, context_.reals().decode(plain)}
                              : Slots{context_.integers().decode(plain), {}};
  }

  double noise_budget(const Ciphertext& value) override { return decryptor_.invariant_noise_budget(unwrap(value)); }

 private:
  const SealContext& context_;
  seal::Encryptor encryptor_;
  seal::Decryptor decryptor_;
};

}  // namespace

std::unique_ptr<Client> make_client(const SealContext& context, const seal::KeyGenerator& generator) {
  return std::make_unique<SealClient>(context, generator);
}

}  // namespace engine
