// One thread's share of a batch.
#pragma once

#include <exception>

#include "interpreter/library.h"
#include "interpreter/numbered.h"
#include "interpreter/wire.h"

namespace engine {

using Values = Numbered<Value>;

constexpr uint32_t kLastUse = 0x80000000;

// Looks a value up, and lets go of it if the reference is marked as its last use.
Value use(Values& values, uint32_t reference);

// Lanes lie side by side and each thread writes to its own, so they must not share a line of the cache.
class alignas(128) Lane {
 public:
  // Takes from `values` what its operations read, so that running touches nothing that another lane can change.
  // The call's bytes must outlive it.
  Lane(Reader& in, const Parameters& parameters, Values& values);

  // Never throws.
  void run(Evaluator& evaluator, bool is_alone);
  // Hands over what the lane made, and returns its milliseconds in the library. Throws what `run` caught.
  double finish(Values& values);

 private:
  struct Slot {
    uint32_t id;
    // Otherwise it is from before the batch.
    bool is_made;
    Value value;
  };

  Value operand_at(uint32_t place);
  void apply_next(Evaluator& evaluator);

  const Parameters& parameters_;
  // The operations are read once for their numbers, and again, on the lane's own thread, for the rest.
  Reader steps_;
  uint32_t count_;
  std::vector<Slot> slots_;
  // For each operand and result in turn, this has its place among the slots, marked if that is its last use.
  std::vector<uint32_t> places_;
  size_t next_place_ = 0;
  double library_ms_ = 0;
  std::exception_ptr fault_;
};

}  // namespace engine
