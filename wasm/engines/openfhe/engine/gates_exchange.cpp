// The keys and ciphertexts of OpenFHE's CGGI and FHEW between parties. dsl/backends/openfhe.ts has their blocks.
#include "engine/gates.h"
#include "engine/open.h"
#include "engine/seeded_gate_keys.h"
#include "interpreter/checks.h"

namespace engine {
namespace {

constexpr const char* kNoPublicKey = "a scheme on bits has no public key";

class GateOwner final : public KeyOwner {
 public:
  GateOwner(lbcrypto::BinFHEContext& library, Ternary secret)
      : library_(library), samples_(*library.GetParams()->GetLWEParams()), secret_(std::move(secret)) {}

  // As in OpenFHE's `Encrypt`, the body is a·s + e + m·q/4.
  void write_input(const Slots& slots, BlockWriter& out) override {
    const uint64_t q = word_of(samples_.Getq());
    UniformStream stream = UniformStream::write_seed(out);
    const uint64_t hidden = masked(drawn_mask(stream, secret_.size(), q), secret_);
    out.number((hidden + word_of(samples_.GetDgg().GenerateInteger(q)) + slots.integers.at(0) * (q / 4)) % q, q);
  }

  void write_evaluation_keys(BlockWriter& out) override { write_seeded_gate_keys(*library_.GetParams(), secret_, out); }
  void write_public_key(BlockWriter&) override { throw std::invalid_argument(kNoPublicKey); }

  std::unique_ptr<Client> client() override {
    const NativeVector residues = ternary_residues(secret_, samples_.GetqKS());
    return make_gate_client(library_, std::make_shared<lbcrypto::LWEPrivateKeyImpl>(residues));
  }

 private:
  lbcrypto::BinFHEContext& library_;
  const lbcrypto::LWECryptoParams& samples_;
  const Ternary secret_;
};

class GateExchange final : public Exchange {
 public:
  explicit GateExchange(lbcrypto::BinFHEContext& library)
      : library_(library),
        length_(library.GetParams()->GetLWEParams()->Getn()),
        modulus_(word_of(library.GetParams()->GetLWEParams()->Getq())) {}

  size_t secret_length() const override { return length_; }

  std::unique_ptr<KeyOwner> owner_of(const Ternary& secret) override {
    library_.ClearBTKeys();
    return std::make_unique<GateOwner>(library_, secret);
  }

  uint64_t evaluation_key_bytes() const override { return seeded_gate_key_bytes(*library_.GetParams()); }

  std::unique_ptr<Evaluator> read_evaluation_keys(BlockReader& in) override {
    library_.ClearBTKeys();
    library_.BTKeyLoad(read_seeded_gate_keys(*library_.GetParams(), in));
    return make_gate_evaluator(library_);
  }

  std::unique_ptr<Sender> read_public_key(BlockReader&) override { throw std::invalid_argument(kNoPublicKey); }

  Value read_input(BlockReader& in, bool is_shared) override {
    require_that(!is_shared, kNoPublicKey);
    UniformStream stream = UniformStream::read_seed(in);
    return with_body(drawn_mask(stream, length_, modulus_), in);
  }

  void write_output(const Ciphertext& value, BlockWriter& out) override {
    out.block(sample_of(value)->GetA(), length_, modulus_, word_of);
    out.number(word_of(sample_of(value)->GetB()), modulus_);
  }

  Value read_output(BlockReader& in, OutputLevel) override {
    NativeVector mask(length_, modulus_);
    in.block(mask, length_, modulus_);
    return with_body(std::move(mask), in);
  }

 private:
  Value with_body(NativeVector mask, BlockReader& in) const {
    const NativeInteger body = in.number(modulus_);
    return std::make_shared<Bit>(std::make_shared<lbcrypto::LWECiphertextImpl>(std::move(mask), body));
  }

  lbcrypto::BinFHEContext& library_;
  const size_t length_;
  const uint64_t modulus_;
};

}  // namespace

std::unique_ptr<Exchange> make_gate_exchange(lbcrypto::BinFHEContext& library) {
  return std::make_unique<GateExchange>(library);
}

}  // namespace engine
