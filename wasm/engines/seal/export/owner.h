// All that needs the secret key.
#pragma once

#include "shared/library.h"

// Half of each evaluation key is saved as the seed that it is made from.
inline void make_keys(const Setup& setup, std::ostream& secret, std::ostream& evaluation) {
  seal::KeyGenerator generator(setup.context);
  generator.secret_key().save(secret);
  if (kRelinearizes) generator.create_relin_keys().save(evaluation);
  if (!kRotations.empty()) generator.create_galois_keys(kRotations).save(evaluation);
}

class Owner {
 public:
  Owner(const Setup& setup, std::istream& secret) : setup_(setup) {
    seal::SecretKey secret_key;
    secret_key.load(setup.context, secret);
    seal::PublicKey public_key;
    seal::KeyGenerator(setup.context, secret_key).create_public_key(public_key);
    encryptor_ = std::make_unique<seal::Encryptor>(setup.context, public_key);
    decryptor_ = std::make_unique<seal::Decryptor>(setup.context, secret_key);
  }

  Ciphertext encrypt(const std::vector<Slot>& slots) const {
    Ciphertext value;
    encryptor_->encrypt(setup_.encoder.encode(slots), value);
    return value;
  }

  std::vector<Slot> decrypt(const Ciphertext& value) const {
    seal::Plaintext plain;
    decryptor_->decrypt(value, plain);
    return setup_.encoder.decode(plain);
  }

 private:
  const Setup& setup_;
  std::unique_ptr<seal::Encryptor> encryptor_;
  std::unique_ptr<seal::Decryptor> decryptor_;
};
