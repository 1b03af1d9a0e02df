// These keys have the layout and the noise of OpenFHE's, but OpenFHE cannot make them. It holds them all at once, which
// for FHEW is 2 GB, and takes no masks from a seed.
#include "engine/seeded_gate_keys.h"

#include "engine/open.h"

namespace engine {
namespace {

using lbcrypto::BinFHECryptoParams;
using lbcrypto::NativePoly;

int signed_value(uint8_t coefficient) { return coefficient == 2 ? -1 : coefficient; }

// The bootstrapping key is a table of RGSW ciphertexts. CGGI has one at (0, sign, i) for each sign of the secret's
// coefficient i. FHEW has one at (i, value, place) for each digit of a mask, unless its value is zero.
struct BootstrappingLayout {
  explicit BootstrappingLayout(const BinFHECryptoParams& set)
      : ring(*set.GetRingGSWParams()), is_fhew(ring.GetMethod() == lbcrypto::AP), rows(2 * (ring.GetDigitsG() - 1)) {
    const uint32_t n = set.GetLWEParams()->Getn(), places = ring.GetDigitsR().size();
    sizes = is_fhew ? std::array{n, ring.GetBaseR(), places} : std::array{1u, 2u, n};
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (uint32_t i = 0; i < sizes[0]; i++) {
      for (uint32_t j = is_fhew ? 1 : 0; j < sizes[1]; j++) {
        for (uint32_t k = 0; k < sizes[2]; k++) visit(i, j, k);
      }
    }
  }

  // For CGGI this is 1 if the coefficient has that sign. For FHEW it is X to the power of coefficient times digit.
  NativePoly message(const Ternary& secret, uint32_t i, uint32_t j, uint32_t k) const {
    NativePoly plain(ring.GetPolyParams(), Format::COEFFICIENT, true);
    if (is_fhew) {
      const int64_t degree = ring.GetN(), q = word_of(ring.Getq()), digit = j * word_of(ring.GetDigitsR()[k]);
      const int64_t power = (signed_value(secret[i]) * digit % q + q) % q * (2 * degree / q);
      plain[power % degree] = power < degree ? NativeInteger(1) : ring.GetQ() - 1;
    } else {
      plain[0] = secret[k] == j + 1 ? 1 : 0;
    }
    plain.SetFormat(Format::EVALUATION);
    return plain;
  }

  NativePoly zero() const { return NativePoly(ring.GetPolyParams(), Format::EVALUATION, true); }

  const lbcrypto::RingGSWCryptoParams& ring;
  const bool is_fhew;
  // OpenFHE leaves out the gadget's lowest digit.
  const uint32_t rows;
  std::array<uint32_t, 3> sizes;
};

// The key-switching key has a sample for each coefficient of the ring's secret, and each value and place of a digit.
struct SwitchingLayout {
  explicit SwitchingLayout(const BinFHECryptoParams& set)
      : samples(*set.GetLWEParams()), modulus(word_of(samples.GetqKS())), base(samples.GetBaseKS()) {
    for (uint64_t place = 1; place < modulus; place *= base) places.push_back(place);
  }

  size_t count() const { return samples.GetN() * base * places.size(); }

  const lbcrypto::LWECryptoParams& samples;
  const uint64_t modulus;
  const uint32_t base;
  std::vector<uint64_t> places;
};

// With z the ring's secret and g a gadget's digit, an odd row is (a, a·z + e + g·m). An even one is usually
// (a + g·m, a·z + e), and here the sum a + g·m is what is drawn, which is as uniform as a.
void write_bootstrapping_key(const BootstrappingLayout& layout, const Ternary& secret, const Ternary& ring_secret,
                             BlockWriter& out) {
  const lbcrypto::RingGSWCryptoParams& ring = layout.ring;
  NativePoly z(ring.GetPolyParams()), mask = layout.zero();
  z.SetValues(ternary_residues(ring_secret, ring.GetQ()), Format::COEFFICIENT);
  z.SetFormat(Format::EVALUATION);
  UniformStream stream = UniformStream::write_seed(out);
  layout.for_each([&](uint32_t i, uint32_t j, uint32_t k) {
    const NativePoly message = layout.message(secret, i, j, k);
    for (uint32_t row = 0; row < layout.rows; row++) {
      const NativePoly scaled = message * ring.GetGPower()[row / 2 + 1];
      stream.fill(mask, ring.GetN(), word_of(ring.GetQ()));
      NativePoly body(ring.GetDgg(), ring.GetPolyParams(), Format::EVALUATION);
      body += row % 2 == 0 ? (mask - scaled) * z : mask * z + scaled;
      out.block(body.GetValues(), ring.GetN(), word_of(ring.GetQ()), word_of);
    }
  });
}

lbcrypto::RingGSWACCKey read_bootstrapping_key(const BootstrappingLayout& layout, BlockReader& in) {
  const auto key = std::make_shared<lbcrypto::RingGSWACCKeyImpl>(layout.sizes[0], layout.sizes[1], layout.sizes[2]);
  const uint64_t degree = layout.ring.GetN(), modulus = word_of(layout.ring.GetQ());
  UniformStream stream = UniformStream::read_seed(in);
  layout.for_each([&](uint32_t i, uint32_t j, uint32_t k) {
    auto& rows = *((*key)[i][j][k] = std::make_shared<lbcrypto::RingGSWEvalKeyImpl>(layout.rows, 2));
    for (uint32_t row = 0; row < layout.rows; row++) {
      stream.fill(rows[row][0] = layout.zero(), degree, modulus);
      in.block(rows[row][1] = layout.zero(), degree, modulus);
    }
  });
  return key;
}

void write_switching_key(const SwitchingLayout& layout, const Ternary& secret, const Ternary& ring_secret,
                         BlockWriter& out) {
  UniformStream stream = UniformStream::write_seed(out);
  std::vector<uint64_t> bodies;
  for (const uint8_t coefficient : ring_secret) {
    for (uint32_t value = 0; value < layout.base; value++) {
      for (const uint64_t place : layout.places) {
        const uint64_t hidden = masked(drawn_mask(stream, secret.size(), layout.modulus), secret);
        const uint64_t noise = word_of(layout.samples.GetDggKS().GenerateInteger(layout.modulus));
        bodies.push_back((hidden + noise + signed_value(coefficient) * (value * place)) % layout.modulus);
      }
    }
  }
  out.block(bodies, bodies.size(), layout.modulus);
}

lbcrypto::LWESwitchingKey read_switching_key(const SwitchingLayout& layout, BlockReader& in) {
  UniformStream stream = UniformStream::read_seed(in);
  std::vector<uint64_t> listed(layout.count());
  in.block(listed, listed.size(), layout.modulus);
  std::vector masks(layout.samples.GetN(), std::vector<std::vector<NativeVector>>(layout.base));
  std::vector bodies(layout.samples.GetN(), std::vector<std::vector<NativeInteger>>(layout.base));
  for (size_t sample = 0; sample < listed.size(); sample++) {
    const size_t digit = sample / layout.places.size(), i = digit / layout.base, value = digit % layout.base;
    masks[i][value].push_back(drawn_mask(stream, layout.samples.Getn(), layout.modulus));
    bodies[i][value].push_back(listed[sample]);
  }
  return std::make_shared<lbcrypto::LWESwitchingKeyImpl>(std::move(masks), std::move(bodies));
}

}  // namespace

NativeVector ternary_residues(const Ternary& secret, const NativeInteger& modulus) {
  NativeVector residues(secret.size(), modulus);
  for (size_t i = 0; i < secret.size(); i++) residues[i] = ternary_residue(secret[i], word_of(modulus));
  return residues;
}

NativeVector drawn_mask(UniformStream& stream, size_t length, const NativeInteger& modulus) {
  NativeVector mask(length, modulus);
  stream.fill(mask, length, word_of(modulus));
  return mask;
}

uint64_t masked(const NativeVector& mask, const Ternary& secret) {
  uint64_t sum = 0;
  for (size_t i = 0; i < secret.size(); i++) sum += word_of(mask[i]) * signed_value(secret[i]);
  return sum;
}

uint64_t seeded_gate_key_bytes(const BinFHECryptoParams& set) {
  const BootstrappingLayout bootstrapping(set);
  const SwitchingLayout switching(set);
  const uint64_t row = block_bytes(bootstrapping.ring.GetN(), word_of(bootstrapping.ring.GetQ()));
  uint64_t bytes = 2 * UniformStream::kSeedBytes + block_bytes(switching.count(), switching.modulus);
  bootstrapping.for_each([&](auto...) { bytes += bootstrapping.rows * row; });
  return bytes;
}

void write_seeded_gate_keys(const BinFHECryptoParams& set, const Ternary& secret, BlockWriter& out) {
  // Only these two keys depend on the ring's secret, so it is drawn for them and then forgotten.
  Ternary ring_secret(set.GetLWEParams()->GetN());
  UniformStream::secret().fill(ring_secret, ring_secret.size(), 3);
  write_bootstrapping_key(BootstrappingLayout(set), secret, ring_secret, out);
  write_switching_key(SwitchingLayout(set), secret, ring_secret, out);
}

lbcrypto::RingGSWBTKey read_seeded_gate_keys(const BinFHECryptoParams& set, BlockReader& in) {
  lbcrypto::RingGSWBTKey keys;
  keys.BSkey = read_bootstrapping_key(BootstrappingLayout(set), in);
  keys.KSkey = read_switching_key(SwitchingLayout(set), in);
  return keys;
}

}  // namespace engine
