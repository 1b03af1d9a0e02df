#include "engine/ring_encoding.h"

#include <math/dftransform.h>

namespace engine {
namespace {

int64_t centred_value(const NativeInteger& residue, const NativeInteger& modulus) {
  const int64_t value = residue.ConvertToInt<int64_t>();
  return residue > (modulus >> 1) ? value - modulus.ConvertToInt<int64_t>() : value;
}

template <typename Number>
DCRTPoly polynomial_of(const std::vector<Number>& coefficients, const Basis& basis) {
  DCRTPoly polynomial(basis, Format::COEFFICIENT, true);
  for (lbcrypto::NativePoly& tower : polynomial.GetAllElements()) {
    for (size_t i = 0; i < coefficients.size(); i++) {
      if (coefficients[i] != 0) tower[i] = residue_of(coefficients[i], tower.GetModulus());
    }
  }
  return polynomial;
}

}  // namespace

NativeInteger residue_of(int64_t value, const NativeInteger& prime) {
  const int64_t modulus = prime.ConvertToInt<int64_t>();
  return static_cast<uint64_t>((value % modulus + modulus) % modulus);
}

NativeInteger residue_of(double value, const NativeInteger& prime) {
  if (!std::isfinite(value)) throw std::range_error("a number is too large to encode");
  const int shift = std::max(std::ilogb(value), 60) - 60;
  const NativeInteger leading = residue_of(static_cast<int64_t>(std::llround(std::ldexp(value, -shift))), prime);
  return shift == 0 ? leading : leading.ModMul(NativeInteger(2).ModExp(shift, prime), prime);
}

DCRTPoly encode_residues(const RingContext& context, const std::vector<int64_t>& slots, const Basis& basis,
                         bool centred) {
  std::vector<int64_t> coefficients = slots;
  // Packing aborts the process, past any `catch`, if t allows no slots. A plan with such a t has only one.
  if (slots.size() > 1) {
    // Both rows get the same values, so that they agree however they are rotated.
    std::vector<int64_t> rows(context.parameters.ring_degree);
    for (size_t slot = 0; slot < rows.size(); slot++) rows[slot] = slots[slot % slots.size()];
    lbcrypto::PackedEncoding packed(basis->GetParams()[0], context.tables->GetEncodingParams(), rows);
    packed.Encode();
    coefficients.clear();
    for (size_t i = 0; i < rows.size(); i++) {
      coefficients.push_back(packed.GetElement<lbcrypto::NativePoly>()[i].ConvertToInt<int64_t>());
    }
  }
  const int64_t t = context.parameters.plain_modulus;
  for (int64_t& coefficient : coefficients) coefficient -= centred && coefficient > t / 2 ? t : 0;
  return polynomial_of(coefficients, basis);
}

DCRTPoly encode_reals(const RingContext& context, const std::vector<double>& slots, const Basis& basis, double scale) {
  const uint32_t n = context.parameters.ring_degree;
  std::vector<std::complex<double>> values(slots.begin(), slots.end());
  lbcrypto::DiscreteFourierTransform::FFTSpecialInv(values, 2 * n);
  // Spreading the coefficients out repeats the slots along the row.
  const size_t gap = n / 2 / values.size();
  std::vector<double> coefficients(n);
  for (size_t i = 0; i < values.size(); i++) {
    coefficients[i * gap] = values[i].real() * scale;
    coefficients[i * gap + n / 2] = values[i].imag() * scale;
  }
  return polynomial_of(coefficients, basis);
}

std::vector<int64_t> decode_residues(const RingContext& context, lbcrypto::NativePoly plain) {
  if (context.parameters.slots == 1) return {plain[0].ConvertToInt<int64_t>()};
  lbcrypto::PackedEncoding packed(plain.GetParams(), context.tables->GetEncodingParams());
  packed.GetElement<lbcrypto::NativePoly>() = std::move(plain);
  packed.Decode();
  std::vector<int64_t> slots;
  for (size_t slot = 0; slot < context.parameters.slots; slot++) {
    const NativeInteger residue = residue_of(packed.GetPackedValue().at(slot), context.parameters.plain_modulus);
    slots.push_back(residue.ConvertToInt<int64_t>());
  }
  return slots;
}

std::vector<double> decode_reals(const RingContext& context, const std::vector<double>& coefficients, double scale) {
  const size_t half = coefficients.size() / 2;
  std::vector<std::complex<double>> values;
  for (size_t i = 0; i < half; i++) values.emplace_back(coefficients[i] / scale, coefficients[i + half] / scale);
  lbcrypto::DiscreteFourierTransform::FFTSpecial(values, 4 * half);
  std::vector<double> slots;
  for (size_t slot = 0; slot < context.parameters.slots; slot++) slots.push_back(values[slot].real());
  return slots;
}

// Garner's algorithm. With every digit around zero, so is the number.
CentredCoefficients::CentredCoefficients(DCRTPoly polynomial) {
  polynomial.SetFormat(Format::COEFFICIENT);
  for (const lbcrypto::NativePoly& tower : polynomial.GetAllElements()) {
    NativeVector rest = tower.GetValues();
    const NativeInteger& prime = tower.GetModulus();
    for (const NativeVector& digit : digits_) {
      for (size_t i = 0; i < rest.GetLength(); i++) {
        rest[i].ModSubFastEq(residue_of(centred_value(digit[i], digit.GetModulus()), prime), prime);
      }
      rest.ModMulEq(digit.GetModulus().Mod(prime).ModInverse(prime));
    }
    digits_.push_back(std::move(rest));
  }
}

std::vector<double> CentredCoefficients::as_reals() const {
  std::vector<double> values(digits_[0].GetLength());
  for (auto digit = digits_.rbegin(); digit != digits_.rend(); digit++) {
    const NativeInteger& prime = digit->GetModulus();
    for (size_t i = 0; i < values.size(); i++) {
      values[i] = values[i] * prime.ConvertToDouble() + static_cast<double>(centred_value((*digit)[i], prime));
    }
  }
  return values;
}

NativeVector CentredCoefficients::modulo(const NativeInteger& modulus) const {
  NativeVector values(digits_[0].GetLength(), modulus);
  for (auto digit = digits_.rbegin(); digit != digits_.rend(); digit++) {
    values.ModMulEq(digit->GetModulus().Mod(modulus));
    for (size_t i = 0; i < values.GetLength(); i++) {
      values[i].ModAddFastEq(residue_of(centred_value((*digit)[i], digit->GetModulus()), modulus), modulus);
    }
  }
  return values;
}

double CentredCoefficients::headroom() const {
  // The whole modulus can be past the range of a double, so the zero digits on top are counted apart.
  double bits = -1;
  for (size_t top = digits_.size(); top-- > 0;) {
    const auto fraction = [&](size_t place, size_t i) {
      const NativeInteger& prime = digits_[place].GetModulus();
      return static_cast<double>(centred_value(digits_[place][i], prime)) / prime.ConvertToDouble();
    };
    const double prime = digits_[top].GetModulus().ConvertToDouble();
    double largest = 0;
    for (size_t i = 0; i < digits_[top].GetLength(); i++) {
      largest = std::max(largest, std::abs(fraction(top, i) + (top > 0 ? fraction(top - 1, i) / prime : 0)));
    }
    if (largest > 0) return std::max(0.0, bits - std::log2(largest));
    bits += std::log2(prime);
  }
  return bits;
}

}  // namespace engine
