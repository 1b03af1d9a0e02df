#include "openfhe/ring_storage.h"

#include <key/evalkeyrelin.h>

namespace engine {
namespace {

using SwitchingKey = lbcrypto::EvalKey<DCRTPoly>;

// The relinearisation key is filed beside the rotation keys, under an automorphism that does not exist.
constexpr uint32_t kRelinearization = 0;

std::map<uint32_t, SwitchingKey> stored_keys() {
  std::map<uint32_t, SwitchingKey> keys;
  for (const auto& [tag, rotations] : KeyStore::GetAllEvalAutomorphismKeys()) keys = *rotations;
  for (const auto& [tag, powers] : KeyStore::GetAllEvalMultKeys()) keys[kRelinearization] = powers.at(0);
  return keys;
}

}  // namespace

uint64_t bytes_of(const Polynomials& polynomials) {
  uint64_t bytes = 0;
  for (const DCRTPoly& each : polynomials) bytes += uint64_t{8} * each.GetNumOfElements() * each.GetRingDimension();
  return bytes;
}

void write_polynomials(Writer& out, const Polynomials& polynomials) {
  out.u32(polynomials.size());
  for (const DCRTPoly& polynomial : polynomials) {
    out.u32(polynomial.GetFormat());
    out.u32(polynomial.GetNumOfElements());
    for (const lbcrypto::NativePoly& tower : polynomial.GetAllElements()) {
      out.number(tower.GetModulus().ConvertToInt<uint64_t>());
      out.number(tower.GetRootOfUnity().ConvertToInt<uint64_t>());
      for (size_t i = 0; i < tower.GetLength(); i++) out.number(tower[i].ConvertToInt<uint64_t>());
    }
  }
}

Polynomials read_polynomials(Reader& in, uint32_t ring_degree) {
  Polynomials polynomials;
  for (uint32_t count = in.u32(); count > 0; count--) {
    const auto format = static_cast<Format>(in.u32());
    std::vector<lbcrypto::NativePoly> towers;
    for (uint32_t primes = in.u32(); primes > 0; primes--) {
      const NativeInteger prime = in.number<uint64_t>(), root = in.number<uint64_t>();
      towers.emplace_back(std::make_shared<lbcrypto::ILNativeParams>(2 * ring_degree, prime, root), format, true);
      for (size_t i = 0; i < ring_degree; i++) towers.back()[i] = in.number<uint64_t>();
    }
    polynomials.emplace_back(towers);
  }
  return polynomials;
}

uint64_t ring_key_bytes() {
  uint64_t bytes = 0;
  for (const auto& [index, key] : stored_keys()) bytes += bytes_of(key->GetAVector()) + bytes_of(key->GetBVector());
  return bytes;
}

std::string export_ring_keys() {
  Writer out;
  out.u32(stored_keys().size());
  for (const auto& [index, key] : stored_keys()) {
    out.u32(index);
    write_polynomials(out, key->GetAVector());
    write_polynomials(out, key->GetBVector());
  }
  return out.finish();
}

void import_ring_keys(const RingContext& context, std::string_view bytes) {
  Reader in(bytes);
  KeyStore::ClearEvalMultKeys();
  KeyStore::ClearEvalAutomorphismKeys();
  const auto rotations = std::make_shared<std::map<uint32_t, SwitchingKey>>();
  for (uint32_t count = in.u32(); count > 0; count--) {
    const uint32_t index = in.u32();
    const SwitchingKey key = std::make_shared<lbcrypto::EvalKeyRelinImpl<DCRTPoly>>(context.library);
    key->SetKeyTag(kKeyTag);
    key->SetAVector(read_polynomials(in, context.parameters.ring_degree));
    key->SetBVector(read_polynomials(in, context.parameters.ring_degree));
    if (index == kRelinearization) {
      KeyStore::InsertEvalMultKey({key}, kKeyTag);
    } else {
      rotations->emplace(index, key);
    }
  }
  KeyStore::InsertEvalAutomorphismKey(rotations, kKeyTag);
}

std::string export_ring_ciphertext(const RingCiphertext& value) {
  Writer out;
  out.number(value.scale);
  write_polynomials(out, value.data->GetElements());
  return out.finish();
}

RingCiphertext import_ring_ciphertext(const RingContext& context, std::string_view bytes) {
  Reader in(bytes);
  const auto data = std::make_shared<lbcrypto::CiphertextImpl<DCRTPoly>>(context.library, kKeyTag);
  const double scale = in.number<double>();
  data->SetElements(read_polynomials(in, context.parameters.ring_degree));
  return {data, scale};
}

}  // namespace engine
