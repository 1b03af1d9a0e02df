#include "engine/ring_storage.h"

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

void require_intact(bool holds) {
  if (!holds) throw std::invalid_argument("the polynomials are damaged, or were made under other parameters");
}

// Each polynomial must have the first `count` primes of the basis, with their roots.
void require_primes(const Polynomials& polynomials, const DCRTPoly::Params& basis, size_t count) {
  require_intact(count <= basis.GetParams().size());
  for (const DCRTPoly& polynomial : polynomials) {
    require_intact(polynomial.GetNumOfElements() == count && polynomial.GetFormat() == polynomials[0].GetFormat());
    for (size_t i = 0; i < count; i++) {
      require_intact(*polynomial.GetElementAtIndex(i).GetParams() == *basis.GetParams()[i]);
    }
  }
}

// Bootstrapping has keys under a modulus of their own, which only OpenFHE knows.
Polynomials read_key_half(Reader& in, const RingContext& context) {
  const auto& [parameters, tables, library] = context;
  Polynomials half = read_polynomials(in, parameters.ring_degree);
  if (parameters.bootstraps) return half;
  require_intact(!parameters.special_primes.empty() && half.size() == tables->GetNumPartQ() &&
                 half[0].GetFormat() == Format::EVALUATION);
  require_primes(half, *tables->GetParamsQP(), tables->GetParamsQP()->GetParams().size());
  return half;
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
    const uint32_t form = in.u32();
    require_intact(form == Format::EVALUATION || form == Format::COEFFICIENT);
    const auto format = static_cast<Format>(form);
    std::vector<lbcrypto::NativePoly> towers;
    for (uint32_t primes = in.u32(); primes > 0; primes--) {
      const NativeInteger prime = in.number<uint64_t>(), root = in.number<uint64_t>();
      require_intact(root > NativeInteger(0) && root < prime);
      towers.emplace_back(std::make_shared<lbcrypto::ILNativeParams>(2 * ring_degree, prime, root), format, true);
      for (size_t i = 0; i < ring_degree; i++) {
        towers.back()[i] = in.number<uint64_t>();
        require_intact(towers.back()[i] < prime);
      }
    }
    require_intact(!towers.empty());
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
    key->SetAVector(read_key_half(in, context));
    key->SetBVector(read_key_half(in, context));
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
  Polynomials parts = read_polynomials(in, context.parameters.ring_degree);
  // Only a product, of three parts, can be in coefficient form.
  require_intact(parts.size() == 3 || (parts.size() == 2 && parts[0].GetFormat() == Format::EVALUATION));
  require_primes(parts, *context.tables->GetElementParams(), parts[0].GetNumOfElements());
  data->SetElements(std::move(parts));
  return {data, scale};
}

}  // namespace engine
