#include "engine/ring_client.h"

namespace engine {

RingCiphertext RingClient::encrypt(const Slots& slots) const {
  const Basis basis = context_.tables->GetElementParams();
  // BFV scales the plaintext up as it encrypts, and for that it must not be centred.
  const DCRTPoly plain = context_.is(Scheme::ckks)
                             ? encode_reals(context_, slots.reals, basis, context_.parameters.scale)
                             : encode_residues(context_, slots.integers, basis, context_.is(Scheme::bgv));
  const auto scheme = context_.library->GetScheme();
  const auto made = keys_.publicKey ? scheme->Encrypt(plain, keys_.publicKey) : scheme->Encrypt(plain, keys_.secretKey);
  RingCiphertext value(made, context_.parameters.scale);
  // The primes that only bootstrapping uses.
  if (const size_t extra = basis->GetParams().size() - context_.parameters.primes.size()) {
    scheme->LevelReduceInternalInPlace(value.data, extra);
  }
  return value;
}

Slots RingClient::decrypt(const RingCiphertext& value) const {
  if (context_.is(Scheme::ckks)) {
    const std::vector<double> coefficients = CentredCoefficients(phase_of(value)).as_reals();
    return {{}, decode_reals(context_, coefficients, value.scale)};
  }
  const NativeInteger t = context_.parameters.plain_modulus;
  lbcrypto::NativePoly plain(std::make_shared<lbcrypto::ILNativeParams>(2 * context_.parameters.ring_degree, t, 1));
  // OpenFHE's own rounding can return t in place of 0 for BFV. For BGV it first drops all primes but one, which needs
  // each to be 1 modulo t and the last to hold the noise.
  NativeVector residues = noisy_message(value).modulo(t);
  if (context_.is(Scheme::bfv)) residues.ModMulEq(context_.negated_modulus(value.prime_count()).ModInverse(t));
  plain.SetValues(std::move(residues), Format::COEFFICIENT);
  return {decode_residues(context_, std::move(plain)), {}};
}

double RingClient::noise_budget(const RingCiphertext& value) const {
  if (context_.is(Scheme::ckks)) throw std::invalid_argument("CKKS has no noise budget");
  return noisy_message(value).headroom();
}

// BGV's phase is m + t·e, and t times BFV's is −Q·m + t·e. Either must stay within half the modulus.
CentredCoefficients RingClient::noisy_message(const RingCiphertext& value) const {
  DCRTPoly phase = phase_of(value);
  if (context_.is(Scheme::bfv)) phase *= NativeInteger(context_.parameters.plain_modulus);
  return CentredCoefficients(std::move(phase));
}

// c0 + c1·s, and c2·s² before a product is relinearised.
DCRTPoly RingClient::phase_of(const RingCiphertext& value) const {
  std::vector<DCRTPoly> parts = value.data->GetElements();
  for (DCRTPoly& part : parts) part.SetFormat(Format::EVALUATION);
  DCRTPoly secret = keys_.secretKey->GetPrivateElement();
  if (const size_t extra = secret.GetNumOfElements() - parts[0].GetNumOfElements()) secret.DropLastElements(extra);
  for (size_t i = parts.size() - 1; i > 0; i--) parts[i - 1] += parts[i] * secret;
  return std::move(parts[0]);
}

lbcrypto::KeyPair<DCRTPoly> generate_ring_keys(const RingContext& context) {
  const auto& [parameters, tables, library] = context;
  // For bootstrapping OpenFHE would make the main secret sparse too, which the security table does not cover. Only
  // the ephemeral one has to be.
  const lbcrypto::SecretKeyDist for_bootstrapping = tables->GetSecretKeyDist();
  tables->SetSecretKeyDist(lbcrypto::UNIFORM_TERNARY);
  lbcrypto::KeyPair<DCRTPoly> keys = library->KeyGen();
  tables->SetSecretKeyDist(for_bootstrapping);

  keys.secretKey->SetKeyTag(kKeyTag);
  keys.publicKey->SetKeyTag(kKeyTag);
  KeyStore::ClearEvalMultKeys();
  KeyStore::ClearEvalAutomorphismKeys();
  if (parameters.relinearizes || parameters.bootstraps) library->EvalMultKeyGen(keys.secretKey);
  if (!parameters.rotations.empty()) {
    library->EvalAtIndexKeyGen(keys.secretKey, {parameters.rotations.begin(), parameters.rotations.end()});
  }
  if (parameters.bootstraps) library->EvalBootstrapKeyGen(keys.secretKey, context.bootstrap_slots());
  return keys;
}

}  // namespace engine
