// One thread's share of a batch.
#pragma once

#include <exception>
#include <unordered_map>

#include "interpreter/library.h"
#include "interpreter/wire.h"

namespace engine {

using Values = std::unordered_map<uint32_t, Value>;

constexpr uint32_t kLastUse = 0x80000000;

// Looks a value up, and lets go of it if the reference is marked as its last use.
Value use(Values& values, uint32_t reference);

class Lane {
 public:
  // Takes from `values` what its operations read, so that running touches nothing that another lane can change.
  Lane(Reader& in, const Parameters& parameters, Values& values);

  // Never throws.
  void run(Evaluator& evaluator, bool is_alone);
  // Hands over what the lane made, and returns its milliseconds in the library. Throws what `run` caught.
  double finish(Values& values);

 private:
  struct Step {
    Operation operation;
    std::vector<uint32_t> references;
    std::vector<uint32_t> results;
  };

  void apply(Evaluator& evaluator, Step step);

  std::vector<Step> steps_;
  Values values_;
  double library_ms_ = 0;
  std::exception_ptr fault_;
};

}  // namespace engine
