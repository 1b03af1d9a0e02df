// OpenFHE is two libraries in one: pke for the levelled schemes, and binfhe for gates.
#pragma once

#include <math/math-hal.h>

#include "interpreter/library.h"

namespace engine {

std::unique_ptr<Context> open_ring(Parameters parameters);
std::unique_ptr<Context> open_gates(const Parameters& parameters);

// With the library's name and its number of threads filled in.
class OpenFheEvaluator : public Evaluator {
 public:
  void enter_lane(bool is_alone) final;
};

Description describe_openfhe();

inline constexpr auto word_of = [](const NativeInteger& number) { return number.ConvertToInt<uint64_t>(); };

}  // namespace engine
