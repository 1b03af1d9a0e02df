// All that needs the secret key.
#pragma once

#include "client/gate_keys.h"
#include "shared/library.h"

inline void make_keys(Setup setup, std::ostream& secret, std::ostream& evaluation) {
  const lbcrypto::LWEPrivateKey key = setup.context.KeyGen();
  fhe::generate_gate_keys(setup.context, key);
  write_block(secret, fhe::export_numbers(key->GetElement()));
  write_block(evaluation, fhe::export_gate_keys(setup.context));
}

class Owner {
 public:
  Owner(const Setup& setup, std::istream& secret)
      : context_(setup.context),
        key_(std::make_shared<lbcrypto::LWEPrivateKeyImpl>(
            fhe::import_numbers(read_block(secret), setup.samples->GetqKS()))) {}

  Ciphertext encrypt(const std::vector<Slot>& slots) const { return context_.Encrypt(key_, slots[0]); }

  std::vector<Slot> decrypt(const Ciphertext& value) const {
    lbcrypto::LWEPlaintext bit = 0;
    context_.Decrypt(key_, value, &bit);
    return {bit};
  }

 private:
  const lbcrypto::BinFHEContext& context_;
  const lbcrypto::LWEPrivateKey key_;
};
