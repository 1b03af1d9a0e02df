// OpenFHE is two libraries in one: pke for the levelled schemes, and binfhe for gates.
#pragma once

#include <math/math-hal.h>

#include "interpreter/library.h"

namespace engine {

std::unique_ptr<Context> open_ring(Parameters parameters);
std::unique_ptr<Context> open_gates(const Parameters& parameters);

// OpenFHE's own loops get the threads only while one lane is all that runs.
class OpenFheEvaluator : public Evaluator {
 public:
  void enter_lane(bool is_alone) final;
};

// Only the library's name and version are filled in.
Description describe_openfhe();

inline constexpr auto word_of = [](const NativeInteger& number) { return number.ConvertToInt<uint64_t>(); };

}  // namespace engine
