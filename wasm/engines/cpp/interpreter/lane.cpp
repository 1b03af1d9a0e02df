#include "interpreter/lane.h"

#include <chrono>
#include <unordered_set>

#include "interpreter/checks.h"

namespace engine {

Value use(Values& values, uint32_t reference) {
  const uint32_t id = reference & ~kLastUse;
  const auto found = values.find(id);
  if (found == values.end()) throw std::invalid_argument("there is no ciphertext " + std::to_string(id));
  Value value = found->second;
  if (reference & kLastUse) values.erase(found);
  return value;
}

Lane::Lane(Reader& in, const Parameters& parameters, Values& values) {
  std::unordered_set<uint32_t> made;
  for (uint32_t count = in.u32(); count > 0; count--) {
    Step step{{in.number<Opcode>(), {}, {}, {}}, in.list<uint32_t>(), in.list<uint32_t>()};
    step.operation.integers = in.list<int64_t>();
    step.operation.reals = in.list<double>();
    check_operation(parameters, step.operation, step.results.size());
    for (const uint32_t reference : step.references) {
      if (!made.contains(reference & ~kLastUse)) values_[reference & ~kLastUse] = use(values, reference);
    }
    made.insert(step.results.begin(), step.results.end());
    steps_.push_back(std::move(step));
  }
}

void Lane::run(Evaluator& evaluator, bool is_alone) {
  try {
    evaluator.enter_lane(is_alone);
    for (Step& step : steps_) apply(evaluator, std::move(step));
  } catch (...) {
    fault_ = std::current_exception();
  }
}

void Lane::apply(Evaluator& evaluator, Step step) {
  Operation& operation = step.operation;
  for (const uint32_t reference : step.references) operation.operands.push_back(use(values_, reference));
  const auto start = std::chrono::steady_clock::now();
  const std::vector<Value> made = step.results.size() > 1
                                      ? evaluator.rotate_many(operation.operands.at(0), operation.integers)
                                      : std::vector<Value>{evaluator.apply(std::move(operation))};
  library_ms_ += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  for (size_t i = 0; i < made.size(); i++) values_[step.results.at(i)] = made[i];
}

double Lane::finish(Values& values) {
  if (fault_) std::rethrow_exception(fault_);
  for (auto& [id, value] : values_) values[id] = std::move(value);
  return library_ms_;
}

}  // namespace engine
