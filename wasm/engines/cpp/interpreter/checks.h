// What a call must satisfy before a library sees it. The libraries trust their callers, and would crash on less.
#pragma once

#include <bit>
#include <cmath>
#include <stdexcept>

#include "interpreter/library.h"

namespace engine {

constexpr uint32_t kMostLanes = 256;

inline void require_that(bool holds, const char* fault) {
  if (!holds) throw std::invalid_argument(fault);
}

template <typename T>
T& require(const std::unique_ptr<T>& part, const char* name) {
  if (!part) throw std::logic_error(std::string("this engine has no ") + name);
  return *part;
}

inline bool has_gates(Scheme scheme) { return scheme == Scheme::cggi || scheme == Scheme::fhew; }

// A gate scheme has one fixed parameter set, and reads nothing else of these.
inline void check_parameters(const Parameters& chosen) {
  require_that(chosen.scheme <= Scheme::fhew, "there is no such scheme");
  if (has_gates(chosen.scheme)) return;
  const uint32_t degree = chosen.ring_degree;
  require_that(std::has_single_bit(degree) && degree >= 1024 && degree <= 131072,
               "the ring degree is not a power of two from 1024 to 131072");
  require_that(std::has_single_bit(chosen.slots) && chosen.slots <= degree / 2,
               "the number of slots is not a power of two up to half the ring degree");
  require_that(!chosen.primes.empty(), "there are no primes");
  require_that(std::isfinite(chosen.scale) && chosen.scale > 0, "the scale is not a positive number");
  require_that(!chosen.bootstraps || chosen.scheme == Scheme::ckks, "only CKKS can bootstrap");
  for (const int64_t step : chosen.rotations) {
    require_that(step > -int64_t{degree / 2} && step < int64_t{degree / 2}, "a rotation is longer than the row");
  }
}

inline void check_slot_count(const Parameters& chosen, size_t count) {
  require_that(count == 1 || (!has_gates(chosen.scheme) && count == chosen.slots),
               "a plaintext has neither one value nor one for each slot");
}

inline void check_plaintext(const Parameters& chosen, const Slots& slots) {
  check_slot_count(chosen, chosen.scheme == Scheme::ckks ? slots.reals.size() : slots.integers.size());
}

inline void check_output_level(const Parameters& chosen, uint32_t primes, double scale) {
  if (has_gates(chosen.scheme)) return;
  require_that(primes >= 1 && primes <= chosen.primes.size(), "no level has that many primes");
  require_that(std::isfinite(scale) && scale > 0, "the scale is not a positive number");
}

inline void check_operation(const Parameters& chosen, const Operation& operation, size_t results) {
  const auto& [opcode, operands, integers, reals] = operation;
  require_that(results > 0 && results == (opcode == Opcode::rotate ? integers.size() : 1),
               "an operation has the wrong number of results");
  const size_t constants = chosen.scheme == Scheme::ckks ? reals.size() : integers.size();
  switch (opcode) {
    case Opcode::add_integer:
    case Opcode::add_real:
    case Opcode::add_slots: return check_slot_count(chosen, constants);
    // In CKKS the last real is the product's scale.
    case Opcode::multiply_real:
    case Opcode::multiply_slots: return check_slot_count(chosen, constants - (chosen.scheme == Scheme::ckks));
    default: return;
  }
}

}  // namespace engine
