#include "engine/gate_storage.h"

#include "interpreter/wire.h"

namespace engine {
namespace {

// The keys are lists of lists, several deep, so each kind of item has one overload.
template <typename Out>
struct KeyWriter {
  Out out;

  void write(const NativeInteger& number) { out.u32(number.ConvertToInt<uint32_t>()); }
  void write(const lbcrypto::NativePoly& polynomial) { write(polynomial.GetValues()); }

  void write(const NativeVector& numbers) {
    out.u32(numbers.GetLength());
    for (size_t i = 0; i < numbers.GetLength(); i++) write(numbers[i]);
  }

  // FHEW has no key for a digit that is zero.
  void write(const lbcrypto::RingGSWEvalKey& key) { key ? write(key->GetElements()) : out.u32(0); }

  template <typename Item>
  void write(const std::vector<Item>& items) {
    out.u32(items.size());
    for (const Item& item : items) write(item);
  }

  void write(const lbcrypto::BinFHEContext& library) {
    write(library.GetRefreshKey()->GetElements());
    write(library.GetSwitchKey()->GetElementsA());
    write(library.GetSwitchKey()->GetElementsB());
  }
};

struct ByteCounter {
  uint64_t bytes = 0;
  void u32(size_t) { bytes += 4; }
};

struct KeyReader {
  Reader in;
  NativeInteger modulus;
  std::shared_ptr<lbcrypto::ILNativeParams> ring;

  void read(NativeInteger& number) { number = in.u32(); }

  void read(NativeVector& numbers) {
    const std::vector<uint32_t> words = in.list<uint32_t>();
    numbers = NativeVector(words.size(), modulus);
    for (size_t i = 0; i < words.size(); i++) numbers[i] = words[i];
  }

  void read(lbcrypto::NativePoly& polynomial) {
    NativeVector numbers;
    read(numbers);
    polynomial = lbcrypto::NativePoly(ring);
    polynomial.SetValues(std::move(numbers), Format::EVALUATION);
  }

  void read(lbcrypto::RingGSWEvalKey& key) {
    const auto rows = take<std::vector<std::vector<lbcrypto::NativePoly>>>();
    if (!rows.empty()) key = std::make_shared<lbcrypto::RingGSWEvalKeyImpl>(rows);
  }

  template <typename Item>
  void read(std::vector<Item>& items) {
    for (uint32_t count = in.u32(); count > 0; count--) read(items.emplace_back());
  }

  template <typename Item>
  Item take() {
    Item item;
    read(item);
    return item;
  }
};

template <typename Item>
using Cube = std::vector<std::vector<std::vector<Item>>>;

}  // namespace

uint64_t gate_key_bytes(const lbcrypto::BinFHEContext& library) {
  KeyWriter<ByteCounter> writer;
  writer.write(library);
  return writer.out.bytes;
}

std::string export_gate_keys(const lbcrypto::BinFHEContext& library) {
  KeyWriter<Writer> writer;
  writer.write(library);
  return writer.out.finish();
}

void import_gate_keys(lbcrypto::BinFHEContext& library, std::string_view bytes) {
  const auto ring = library.GetParams()->GetRingGSWParams()->GetPolyParams();
  KeyReader reader{Reader(bytes), ring->GetModulus(), ring};
  lbcrypto::RingGSWBTKey keys;
  keys.BSkey = std::make_shared<lbcrypto::RingGSWACCKeyImpl>(reader.take<Cube<lbcrypto::RingGSWEvalKey>>());
  reader.modulus = library.GetParams()->GetLWEParams()->GetqKS();
  auto masks = reader.take<Cube<NativeVector>>();
  auto bodies = reader.take<Cube<NativeInteger>>();
  keys.KSkey = std::make_shared<lbcrypto::LWESwitchingKeyImpl>(std::move(masks), std::move(bodies));
  library.BTKeyLoad(keys);
}

std::string export_numbers(const NativeVector& numbers) {
  KeyWriter<Writer> writer;
  writer.write(numbers);
  return writer.out.finish();
}

NativeVector import_numbers(std::string_view bytes, const NativeInteger& modulus) {
  return KeyReader{Reader(bytes), modulus, nullptr}.take<NativeVector>();
}

std::string export_sample(const lbcrypto::LWECiphertextImpl& sample) {
  KeyWriter<Writer> writer;
  writer.write(sample.GetA());
  writer.write(sample.GetB());
  return writer.out.finish();
}

lbcrypto::LWECiphertext import_sample(std::string_view bytes, const NativeInteger& modulus) {
  KeyReader reader{Reader(bytes), modulus, nullptr};
  auto mask = reader.take<NativeVector>();
  const auto body = reader.take<NativeInteger>();
  // A bootstrap uses each number as an index.
  bool is_reduced = body < modulus;
  for (size_t i = 0; i < mask.GetLength(); i++) is_reduced &= mask[i] < modulus;
  if (!is_reduced) throw std::invalid_argument("the ciphertext is damaged, or was made under other parameters");
  return std::make_shared<lbcrypto::LWECiphertextImpl>(std::move(mask), body);
}

}  // namespace engine
