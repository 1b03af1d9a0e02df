#include "seal_context.h"

#include <sstream>

namespace engine {
namespace {

seal::scheme_type scheme_of(Scheme scheme) {
  switch (scheme) {
    case Scheme::bfv: return seal::scheme_type::bfv;
    case Scheme::bgv: return seal::scheme_type::bgv;
    case Scheme::ckks: return seal::scheme_type::ckks;
    default: throw std::invalid_argument("SEAL does not have this scheme");
  }
}

seal::SEALContext create(const Parameters& chosen) {
  seal::EncryptionParameters parameters(scheme_of(chosen.scheme));
  parameters.set_poly_modulus_degree(chosen.ring_degree);
  // SEAL keeps the last prime for key switching.
  std::vector<seal::Modulus> primes(chosen.primes.begin(), chosen.primes.end());
  primes.insert(primes.end(), chosen.special_primes.begin(), chosen.special_primes.end());
  parameters.set_coeff_modulus(primes);
  if (chosen.scheme != Scheme::ckks) parameters.set_plain_modulus(chosen.plain_modulus);
  // The compiler's security table is stricter than SEAL's, and goes on past ring degree 32768.
  // The tables of the lower levels take time and memory, so a plan that stays at the first gets none.
  seal::SEALContext context(parameters, chosen.drops_primes, seal::sec_level_type::none);
  if (!context.parameters_set()) throw std::invalid_argument(context.parameter_error_message());
  return context;
}

template <typename To, typename From>
std::vector<To> repeat(const std::vector<From>& values, size_t count) {
  std::vector<To> row(count);
  for (size_t slot = 0; slot < count; slot++) row[slot] = static_cast<To>(values.at(slot % values.size()));
  return row;
}

}  // namespace

SealContext::SealContext(Parameters chosen) : parameters(std::move(chosen)), seal(create(parameters)) {
  if (is_ckks()) {
    ckks_encoder_.emplace(seal);
  } else if (parameters.slots > 1) {
    batch_encoder_.emplace(seal);
  }
}

Description SealContext::describe() const {
  const seal::EncryptionParameters& built = seal.key_context_data()->parms();
  Description description;
  description.library = "SEAL " SEAL_VERSION;
  description.ring_degree = static_cast<uint32_t>(built.poly_modulus_degree());
  for (const seal::Modulus& prime : built.coeff_modulus()) description.primes.push_back(prime.value());
  return description;
}

Parties SealContext::generate_keys() {
  seal::KeyGenerator generator(seal);
  EvaluationKeys keys;
  if (parameters.relinearizes) generator.create_relin_keys(keys.relinearization);
  if (!parameters.rotations.empty()) {
    const std::vector<int> steps(parameters.rotations.begin(), parameters.rotations.end());
    generator.create_galois_keys(steps, keys.rotation);
  }
  return {make_client(*this, generator), make_evaluator(*this, std::move(keys))};
}

std::unique_ptr<Evaluator> SealContext::import_keys(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  EvaluationKeys keys;
  if (parameters.relinearizes) keys.relinearization.load(seal, stream);
  if (!parameters.rotations.empty()) keys.rotation.load(seal, stream);
  return make_evaluator(*this, std::move(keys));
}

std::string SealContext::export_ciphertext(const Ciphertext& value) const {
  std::ostringstream stream;
  unwrap(value).save(stream, seal::compr_mode_type::none);
  return std::move(stream).str();
}

Value SealContext::import_ciphertext(std::string_view bytes) const {
  auto value = std::make_shared<SealCiphertext>();
  value->data.load(seal, reinterpret_cast<const seal::seal_byte*>(bytes.data()), bytes.size());
  return value;
}

seal::Plaintext SealContext::encode(const std::vector<int64_t>& residues) const {
  seal::Plaintext plain(1);
  if (residues.size() == 1) {
    plain[0] = static_cast<uint64_t>(residues[0]);
  } else {
    // Both rows get the same values, so that they agree however they are rotated.
    batch_encoder_.value().encode(repeat<uint64_t>(residues, parameters.ring_degree), plain);
  }
  return plain;
}

seal::Plaintext SealContext::encode(const std::vector<double>& reals, seal::parms_id_type level, double scale) const {
  seal::Plaintext plain;
  if (reals.size() == 1) {
    ckks_encoder_.value().encode(reals[0], level, scale, plain);
  } else {
    ckks_encoder_.value().encode(repeat<double>(reals, parameters.ring_degree / 2), level, scale, plain);
  }
  return plain;
}

Slots SealContext::decode(const seal::Plaintext& plain) const {
  Slots slots;
  if (ckks_encoder_) {
    ckks_encoder_->decode(plain, slots.reals);
    slots.reals.resize(parameters.slots);
  } else if (batch_encoder_) {
    std::vector<uint64_t> residues;
    batch_encoder_->decode(plain, residues);
    slots.integers.assign(residues.begin(), residues.begin() + parameters.slots);
  } else {
    slots.integers.push_back(static_cast<int64_t>(plain[0]));
  }
  return slots;
}

seal::parms_id_type SealContext::level_with(size_t primes) const {
  for (auto level = seal.first_context_data(); level; level = level->next_context_data()) {
    if (level->parms().coeff_modulus().size() == primes) return level->parms_id();
  }
  throw std::invalid_argument("no level has " + std::to_string(primes) + " primes");
}

std::unique_ptr<Context> open_context(Parameters parameters) {
  // The shared pool throws with its lock held when memory runs out, and then spins while unwinding. A thread's own
  // pool has no lock, but it cannot take a ciphertext back from another thread.
  if (parameters.threads == 1) {
    seal::MemoryManager::SwitchProfile(std::make_unique<seal::MMProfThreadLocal>());
  } else {
    seal::MemoryManager::SwitchProfile(std::make_unique<seal::MMProfGlobal>());
  }
  return std::make_unique<SealContext>(std::move(parameters));
}

}  // namespace engine
