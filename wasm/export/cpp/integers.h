// The program's numbers, as text and in slots. A fixed-point number is held as an integer times 2^-fraction.
#pragma once

#include <array>
#include <charconv>

#include "client/cells.h"
#include "shared/library.h"

// A word has up to 256 bits. These are its digits in base 2^32, from the highest, which alone has a sign. So arrays
// compare as their numbers do.
using Number = std::array<int64_t, 10>;

inline Number number_in(const std::string& text, int fraction) {
  const double real = real_in(text);
  std::string digits = text.substr(text[0] == '-' || text[0] == '+');
  if (fraction > 0 || digits.size() > 90 || digits.find_first_not_of("0123456789") != digits.npos) {
    if (fraction == 0 && real != std::floor(real)) throw std::runtime_error("`" + text + "` is not a whole number.");
    digits = std::to_string(std::min(std::abs(std::floor(std::ldexp(real, fraction))), 0x1p300));
    digits.erase(digits.find('.'));
  }
  Number number{};
  for (const char digit : digits) {
    int64_t carry = real < 0 ? '0' - digit : digit - '0';
    for (size_t i = number.size(); i-- > 0; carry >>= 32) {
      carry += 10 * number[i];
      number[i] = i > 0 ? carry & 0xFFFFFFFF : carry;
    }
  }
  return number;
}

__extension__ using Wide = __int128;

inline Slot slot_of(const Number& value, const std::string& bit, Wide modulus) {
  if (bit != "whole") return (value[value.size() - 1 - std::stoi(bit) / 32] >> std::stoi(bit) % 32) & 1;
  Wide residue = 0;
  for (const int64_t digit : value) residue = (((residue << 32) + digit) % modulus + modulus) % modulus;
  return static_cast<Slot>(residue);
}

// Makes a number in decimal `factor` times as large, and adds `carry`.
inline void grow(std::string& decimal, Wide factor, Wide carry) {
  for (size_t i = decimal.size(); i-- > 0; carry /= 10) {
    carry += factor * (decimal[i] - '0');
    decimal[i] = '0' + carry % 10;
  }
  if (carry > 0) decimal.insert(0, std::to_string(static_cast<uint64_t>(carry)));
}

// By Euclid's algorithm.
inline Wide inverse(Wide value, Wide modulus) {
  value %= modulus;
  return value == 1 ? 1 : modulus - (modulus * inverse(modulus, value) - 1) / value;
}

// Gives the number nearest to zero that has these residues. Garner's algorithm finds its digits in the mixed radix of
// the moduli, from the lowest.
inline std::string centred(std::vector<Slot> digits) {
  bool is_negative = false;
  for (size_t i = 0; i < digits.size(); i++) {
    const Wide modulus = kPlainModuli[i];
    for (size_t j = 0; j < i; j++) {
      digits[i] = (digits[i] + modulus - digits[j] % modulus) * inverse(kPlainModuli[j], modulus) % modulus;
    }
    // Half of the moduli's product has half of each as its digit.
    if (digits[i] != modulus / 2) is_negative = digits[i] > modulus / 2;
  }
  std::string decimal = "0";
  for (size_t i = digits.size(); i-- > 0;) {
    grow(decimal, kPlainModuli[i], is_negative ? kPlainModuli[i] - 1 - digits[i] : digits[i]);
  }
  grow(decimal, 1, is_negative);
  return is_negative ? "-" + decimal : decimal;
}

inline std::string shown(const std::string& kind, int fraction, const std::vector<Slot>& digits) {
  if (kind == "residue") return std::to_string(digits[0]);
  if (kind == "centred") return centred(digits);
  // A negative number's size is its complement plus one.
  const bool is_negative = kind == "signed" && digits.back() == 1;
  std::string bits, decimal = "0";
  for (auto digit = digits.rbegin(); digit != digits.rend(); digit++) {
    if (*digit > 1) throw std::runtime_error("A bit decrypted to neither 0 nor 1: its noise is too large.");
    bits += std::to_string(*digit);
    grow(decimal, 2, *digit ^ is_negative);
  }
  if (kind == "binary") return bits;
  grow(decimal, 1, is_negative);
  if (is_negative) decimal.insert(0, "-");
  return fraction > 0 ? shortest_text(std::ldexp(real_in(decimal), -fraction)) : decimal;
}
