// What the interpreter's calls on OpenFHE's gates share.
#pragma once

#include <binfhecontext.h>

#include "interpreter/exchange.h"

namespace engine {

struct Bit final : Ciphertext {
  explicit Bit(lbcrypto::LWECiphertext made) : sample(std::move(made)) {}
  uint64_t size_in_bytes() const override { return 4 * (sample->GetLength() + 2); }
  lbcrypto::LWECiphertext sample;
};

inline const lbcrypto::LWECiphertext& sample_of(const Ciphertext& value) {
  return static_cast<const Bit&>(value).sample;
}

std::unique_ptr<Client> make_gate_client(const lbcrypto::BinFHEContext& library, lbcrypto::LWEPrivateKey secret);
// It uses the keys that the library holds.
std::unique_ptr<Evaluator> make_gate_evaluator(const lbcrypto::BinFHEContext& library);
std::unique_ptr<Exchange> make_gate_exchange(lbcrypto::BinFHEContext& library);

}  // namespace engine
