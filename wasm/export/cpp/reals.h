// The program's numbers, as text and in slots. CKKS takes them as they are.
#pragma once

#include "client/input_file.h"
#include "shared/library.h"

using Number = double;

inline Number number_in(const std::string& text, int /* fraction */) { return real_in(text); }

inline Slot slot_of(Number value, const std::string& /* bit */) { return value; }

inline std::string shown(const std::string& /* kind */, int /* fraction */, const std::vector<Slot>& digits) {
  return shortest_text(digits[0]);
}
