// The program's numbers, as text and in slots. CKKS takes them times a power of two that suits their size.
#pragma once

#include <cmath>

#include "client/input_file.h"
#include "shared/library.h"

using Number = double;

inline Number number_in(const std::string& text, int /* fraction */) { return real_in(text); }

inline Slot slot_of(Number value, const std::string& fraction) {
  return fraction == "whole" ? value : std::ldexp(value, std::stoi(fraction));
}

inline std::string shown(const std::string& /* kind */, int fraction, const std::vector<Slot>& digits) {
  return shortest_text(std::ldexp(digits[0], -fraction));
}
