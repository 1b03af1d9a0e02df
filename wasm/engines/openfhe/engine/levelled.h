// What the interpreter's calls on OpenFHE's levelled schemes share.
#pragma once

#include "engine/ring_storage.h"
#include "interpreter/exchange.h"

namespace engine {

struct RingValue final : Ciphertext {
  explicit RingValue(RingCiphertext made) : held(std::move(made)) {}
  uint64_t size_in_bytes() const override { return bytes_of(held.data->GetElements()); }
  RingCiphertext held;
};

inline Value wrapped(RingCiphertext made) { return std::make_shared<RingValue>(std::move(made)); }
inline const RingCiphertext& held_by(const Ciphertext& value) { return static_cast<const RingValue&>(value).held; }
inline bool is_product(const RingCiphertext& value) { return value.data->GetElements().size() > 2; }

std::unique_ptr<Client> make_levelled_client(const RingContext& context, lbcrypto::KeyPair<DCRTPoly> keys);
// It uses the evaluation keys in OpenFHE's store.
std::unique_ptr<Evaluator> make_levelled_evaluator(const RingContext& context);
std::unique_ptr<Exchange> make_levelled_exchange(const RingContext& context);

}  // namespace engine
