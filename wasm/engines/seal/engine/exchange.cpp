// SEAL's keys and ciphertexts between parties. Each polynomial travels in the form in which SEAL holds it: a BFV
// ciphertext as coefficients, and all else transformed.
#include "interpreter/exchange.h"

#include <seal/util/ntt.h>
#include <seal/util/polyarithsmallmod.h>

#include <numeric>

#include "interpreter/checks.h"
#include "seal_context.h"

namespace engine {
namespace {

using Level = seal::SEALContext::ContextData;

// Calls `visit` with a polynomial's residues modulo each prime, their count, and the prime.
template <typename Word, typename Visit>
void for_each_prime(Word* polynomial, const seal::Ciphertext& whole, const SealContext& context, Visit visit) {
  const size_t degree = whole.poly_modulus_degree();
  for (const seal::Modulus& prime : context.seal.get_context_data(whole.parms_id())->parms().coeff_modulus()) {
    visit(polynomial, degree, prime.value());
    polynomial += degree;
  }
}

void write_part(const SealContext& context, const seal::Ciphertext& pair, size_t part, BlockWriter& out) {
  for_each_prime(pair.data(part), pair, context, [&](auto... block) { out.block(block...); });
}

void write_pair(const SealContext& context, const seal::Ciphertext& pair, BlockWriter& out) {
  for (const size_t part : {0, 1}) write_part(context, pair, part, out);
}

class SealOwner final : public KeyOwner {
 public:
  SealOwner(const SealContext& context, const seal::SecretKey& secret)
      : context_(context), generator_(context.seal, secret), encryptor_(context.seal, secret) {}

  void write_input(const Slots& slots, BlockWriter& out) override {
    seal::Ciphertext pair;
    encryptor_.encrypt_symmetric(context_.encode(slots), pair);
    write_seeded(pair, out);
  }

  void write_evaluation_keys(BlockWriter& out) override {
    if (context_.parameters.relinearizes) {
      seal::RelinKeys keys;
      generator_.create_relin_keys(keys);
      write_digits(keys, out);
    }
    for (const int64_t step : context_.parameters.rotations) {
      seal::GaloisKeys keys;
      generator_.create_galois_keys(std::vector<int>{static_cast<int>(step)}, keys);
      write_digits(keys, out);
    }
  }

  void write_public_key(BlockWriter& out) override {
    seal::PublicKey key;
    generator_.create_public_key(key);
    write_seeded(key.data(), out);
  }

  std::unique_ptr<Client> client() override { return make_client(context_, generator_); }

 private:
  void write_digits(seal::KSwitchKeys& keys, BlockWriter& out) const {
    for (std::vector<seal::PublicKey>& digits : keys.data()) {
      for (seal::PublicKey& digit : digits) write_seeded(digit.data(), out);
    }
  }

  // SEAL has made (b, a) under the secret key s. With a' from a new seed, (b + (a − a')·s, a') has the same message and
  // the same noise, and is just what SEAL would have made had it drawn a'. This spoils the pair.
  void write_seeded(seal::Ciphertext& pair, BlockWriter& out) const {
    using namespace seal::util;
    const Level& level = *context_.seal.get_context_data(pair.parms_id());
    const size_t degree = pair.poly_modulus_degree();
    UniformStream stream = UniformStream::write_seed(out);
    std::vector<uint64_t> drawn(degree);
    for (size_t i = 0; i < pair.coeff_modulus_size(); i++) {
      const seal::Modulus& prime = level.parms().coeff_modulus()[i];
      uint64_t *const b = pair.data(0) + i * degree, *const a = pair.data(1) + i * degree;
      stream.fill(drawn, degree, prime.value());
      sub_poly_coeffmod(a, drawn.data(), degree, prime, a);
      if (!pair.is_ntt_form()) ntt_negacyclic_harvey(a, level.small_ntt_tables()[i]);
      dyadic_product_coeffmod(a, generator_.secret_key().data().data() + i * degree, degree, prime, a);
      if (!pair.is_ntt_form()) inverse_ntt_negacyclic_harvey(a, level.small_ntt_tables()[i]);
      add_poly_coeffmod(b, a, degree, prime, b);
    }
    write_part(context_, pair, 0, out);
  }

  const SealContext& context_;
  seal::KeyGenerator generator_;
  const seal::Encryptor encryptor_;
};

class SealSender final : public Sender {
 public:
  SealSender(const SealContext& context, const seal::PublicKey& key)
      : context_(context), encryptor_(context.seal, key) {}

  void write_input(const Slots& slots, BlockWriter& out) override {
    seal::Ciphertext pair;
    encryptor_.encrypt(context_.encode(slots), pair);
    write_pair(context_, pair, out);
  }

 private:
  const SealContext& context_;
  const seal::Encryptor encryptor_;
};

class SealExchange final : public Exchange {
 public:
  explicit SealExchange(const SealContext& context)
      : context_(context), chosen_(context.parameters), keys_(*context.seal.key_context_data()) {}

  size_t secret_length() const override { return chosen_.ring_degree; }

  std::unique_ptr<KeyOwner> owner_of(const Ternary& secret) override {
    const std::vector<seal::Modulus>& primes = keys_.parms().coeff_modulus();
    seal::SecretKey key;
    key.data().resize(secret.size() * primes.size());
    for (size_t i = 0; i < primes.size(); i++) {
      uint64_t* const residues = key.data().data() + i * secret.size();
      for (size_t k = 0; k < secret.size(); k++) residues[k] = ternary_residue(secret[k], primes[i].value());
      seal::util::ntt_negacyclic_harvey(residues, keys_.small_ntt_tables()[i]);
    }
    key.parms_id() = keys_.parms_id();
    return std::make_unique<SealOwner>(context_, key);
  }

  uint64_t evaluation_key_bytes() const override {
    uint64_t digit = UniformStream::kSeedBytes;
    for (const auto& prime : keys_.parms().coeff_modulus()) digit += block_bytes(chosen_.ring_degree, prime.value());
    return digit * digit_count() * (chosen_.relinearizes + chosen_.rotations.size());
  }

  std::unique_ptr<Evaluator> read_evaluation_keys(BlockReader& in) override {
    EvaluationKeys keys;
    keys.relinearization.parms_id() = keys.rotation.parms_id() = keys_.parms_id();
    if (chosen_.relinearizes) keys.relinearization.data().push_back(read_digits(in));
    if (!chosen_.rotations.empty()) keys.rotation.data().resize(chosen_.ring_degree);
    for (const int64_t step : chosen_.rotations) {
      const uint32_t element = keys_.galois_tool()->get_elt_from_step(static_cast<int>(step));
      keys.rotation.data()[seal::GaloisKeys::get_index(element)] = read_digits(in);
    }
    return make_evaluator(context_, std::move(keys));
  }

  std::unique_ptr<Sender> read_public_key(BlockReader& in) override {
    return std::make_unique<SealSender>(context_, read_key(in));
  }

  Value read_input(BlockReader& in, bool is_shared) override {
    return read_ciphertext(in, context_.seal.first_parms_id(), chosen_.scale, !is_shared);
  }

  void write_output(const Ciphertext& value, BlockWriter& out) override {
    const seal::Ciphertext& pair = unwrap(value);
    require_that(pair.size() == 2, "a product has not been relinearised");
    if (!context_.is_ckks()) out.number(pair.correction_factor(), chosen_.plain_modulus);
    write_pair(context_, pair, out);
  }

  Value read_output(BlockReader& in, OutputLevel level) override {
    const uint64_t factor = context_.is_ckks() ? 1 : in.number(chosen_.plain_modulus);
    require_that(chosen_.scheme == Scheme::bgv ? std::gcd(factor, chosen_.plain_modulus) == 1 : factor == 1,
                 "the ciphertext has a factor that no evaluation gives");
    const auto value = read_ciphertext(in, level_with(context_.seal, level.primes), level.scale, false);
    value->data.correction_factor() = factor;
    return value;
  }

 private:
  size_t digit_count() const { return context_.seal.first_context_data()->parms().coeff_modulus().size(); }

  void read_pair(BlockReader& in, seal::parms_id_type level, bool is_seeded, seal::Ciphertext& pair) const {
    pair.resize(context_.seal, level, 2);
    const auto read = [&](auto... block) { in.block(block...); };
    if (is_seeded) {
      UniformStream stream = UniformStream::read_seed(in);
      for_each_prime(pair.data(0), pair, context_, read);
      for_each_prime(pair.data(1), pair, context_, [&](auto... block) { stream.fill(block...); });
    } else {
      for (const size_t part : {0, 1}) for_each_prime(pair.data(part), pair, context_, read);
    }
  }

  std::shared_ptr<SealCiphertext> read_ciphertext(BlockReader& in, seal::parms_id_type level, double scale,
                                                  bool is_seeded) const {
    auto value = std::make_shared<SealCiphertext>();
    read_pair(in, level, is_seeded, value->data);
    value->data.is_ntt_form() = chosen_.scheme != Scheme::bfv;
    if (context_.is_ckks()) value->data.scale() = scale;
    return value;
  }

  seal::PublicKey read_key(BlockReader& in) const {
    seal::PublicKey key;
    read_pair(in, keys_.parms_id(), true, key.data());
    key.data().is_ntt_form() = true;
    return key;
  }

  std::vector<seal::PublicKey> read_digits(BlockReader& in) const {
    std::vector<seal::PublicKey> digits;
    digits.reserve(digit_count());
    while (digits.size() < digit_count()) digits.push_back(read_key(in));
    return digits;
  }

  const SealContext& context_;
  const Parameters& chosen_;
  // The level of keys, which has every prime.
  const Level& keys_;
};

}  // namespace

std::unique_ptr<Exchange> SealContext::open_exchange() { return std::make_unique<SealExchange>(*this); }

}  // namespace engine
