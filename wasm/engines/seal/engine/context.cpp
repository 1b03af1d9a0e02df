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
  std::vector<uint64_t> primes = chosen.primes;
  primes.insert(primes.end(), chosen.special_primes.begin(), chosen.special_primes.end());
  // The compiler's security table is stricter than SEAL's, and goes on past ring degree 32768.
  return make_context(scheme_of(chosen.scheme), chosen.ring_degree, primes, chosen.plain_modulus, chosen.drops_primes,
                      seal::sec_level_type::none);
}

}  // namespace

SealContext::SealContext(Parameters chosen) : parameters(std::move(chosen)), seal(create(parameters)) {
  if (is_ckks()) {
    reals_.emplace(seal, parameters.slots, parameters.scale);
  } else {
    integers_.emplace(seal, parameters.slots);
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
