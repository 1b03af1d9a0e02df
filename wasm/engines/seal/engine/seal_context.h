// Microsoft SEAL: its parameters and encoders, shared by the client and the evaluator.
#pragma once

#include "encoders.h"
#include "interpreter/library.h"

namespace engine {

struct SealCiphertext final : Ciphertext {
  seal::Ciphertext data;
  uint64_t size_in_bytes() const override { return data.save_size(seal::compr_mode_type::none); }
};

inline const seal::Ciphertext& unwrap(const Ciphertext& value) {
  return static_cast<const SealCiphertext&>(value).data;
}

struct EvaluationKeys {
  seal::RelinKeys relinearization;
  seal::GaloisKeys rotation;
};

class SealContext final : public Context {
 public:
  explicit SealContext(Parameters chosen);

  Description describe() const override;
  Parties generate_keys() override;
  std::unique_ptr<Evaluator> import_keys(std::string_view bytes) override;
  std::string export_ciphertext(const Ciphertext& value) const override;
  Value import_ciphertext(std::string_view bytes) const override;
  std::unique_ptr<Exchange> open_exchange() override;

  bool is_ckks() const { return parameters.scheme == Scheme::ckks; }
  // Each throws under the other kind of scheme.
  const IntegerEncoder& integers() const { return integers_.value(); }
  const RealEncoder& reals() const { return reals_.value(); }
  seal::Plaintext encode(const Slots& input) const {
    return is_ckks() ? reals().encode(input.reals) : integers().encode(input.integers);
  }

  const Parameters parameters;
  const seal::SEALContext seal;

 private:
  std::optional<IntegerEncoder> integers_;
  std::optional<RealEncoder> reals_;
};

std::unique_ptr<Client> make_client(const SealContext& context, const seal::KeyGenerator& generator);
std::unique_ptr<Evaluator> make_evaluator(const SealContext& context, EvaluationKeys keys);

}  // namespace engine
