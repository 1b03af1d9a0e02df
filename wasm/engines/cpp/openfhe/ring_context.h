// OpenFHE's BFV, BGV and CKKS: what the client and the evaluator share.
#pragma once

#include <openfhe.h>

#include "interpreter/library.h"

namespace engine {

using lbcrypto::DCRTPoly;

// OpenFHE files evaluation keys in global maps, under a tag. An engine has one set at a time.
inline const std::string kKeyTag = "engine";
using KeyStore = lbcrypto::CryptoContextImpl<DCRTPoly>;

struct RingCiphertext final : Ciphertext {
  RingCiphertext(lbcrypto::Ciphertext<DCRTPoly> made, double its_scale) : data(std::move(made)), scale(its_scale) {
    // OpenFHE counts the factors of the scale, and throws when they outnumber the primes. A plan's primes are not each
    // one factor, so the count is held at zero.
    data->SetNoiseScaleDeg(0);
  }
  uint64_t size_in_bytes() const override;

  lbcrypto::Ciphertext<DCRTPoly> data;
  // Under manual scaling OpenFHE takes every CKKS scale for a power of two, and the primes' distance from it for
  // noise. So the exact scale is kept here, and everything that depends on it is encoded and decoded here.
  double scale;
};

inline const RingCiphertext& ring_value(const Ciphertext& value) { return static_cast<const RingCiphertext&>(value); }

class RingContext final : public Context {
 public:
  explicit RingContext(Parameters chosen);

  Description describe() const override;
  Parties generate_keys() override;
  std::unique_ptr<Evaluator> import_keys(std::string_view bytes) override;
  std::string export_ciphertext(const Ciphertext& value) const override;
  Value import_ciphertext(std::string_view bytes) const override;

  bool is(Scheme scheme) const { return parameters.scheme == scheme; }
  // OpenFHE's sparse packing, which repeats the values along the row, starts at two slots.
  uint32_t bootstrap_slots() const { return std::max(parameters.slots, 2u); }

  const Parameters parameters;
  std::shared_ptr<lbcrypto::CryptoParametersRNS> tables;
  lbcrypto::CryptoContext<DCRTPoly> library;
};

std::unique_ptr<Evaluator> make_ring_evaluator(const RingContext& context);

// Of the keys in the store.
uint64_t ring_key_bytes();
std::string export_ring_keys();

}  // namespace engine
