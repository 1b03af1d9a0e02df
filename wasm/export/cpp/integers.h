// The program's numbers, as text and in slots. A fixed-point number is held as an integer times 2^-fraction.
#pragma once

#include <charconv>

#include "client/cells.h"
#include "shared/library.h"

// It holds both signed and unsigned 64-bit words.
__extension__ using Number = __int128;

inline Number number_in(const std::string& text, int fraction) {
  const double real = real_in(text);
  const bool is_negative = text[0] == '-';
  uint64_t magnitude = 0;
  const auto [end, fault] = std::from_chars(text.c_str() + is_negative, text.c_str() + text.size(), magnitude);
  if (fraction == 0 && fault == std::errc() && !*end) return is_negative ? -Number{magnitude} : magnitude;
  if (fraction == 0 && real != std::floor(real)) throw std::runtime_error("`" + text + "` is not a whole number.");
  return static_cast<Number>(std::clamp(std::floor(std::ldexp(real, fraction)), -0x1p100, 0x1p100));
}

inline Slot slot_of(Number value, const std::string& bit) {
  if (bit != "whole") return static_cast<Slot>((value >> std::stoi(bit)) & 1);
  return static_cast<Slot>((value % kPlainModulus + kPlainModulus) % kPlainModulus);
}

inline std::string shown(const std::string& kind, int fraction, const std::vector<Slot>& digits) {
  const Slot modulus = kPlainModulus;
  if (kind == "residue") return std::to_string(digits[0]);
  if (kind == "centred") return std::to_string(digits[0] > modulus / 2 ? digits[0] - modulus : digits[0]);
  std::string bits;
  Number value = kind == "signed" ? -digits.back() : 0;
  for (auto digit = digits.rbegin(); digit != digits.rend(); digit++) {
    if (*digit > 1) throw std::runtime_error("A bit decrypted to neither 0 nor 1: its noise is too large.");
    bits += std::to_string(*digit);
    value = 2 * value + *digit;
  }
  if (kind == "binary") return bits;
  if (fraction > 0) return shortest_text(std::ldexp(static_cast<double>(value), -fraction));
  return value < 0 ? std::to_string(static_cast<int64_t>(value)) : std::to_string(static_cast<uint64_t>(value));
}
