// steps.txt, read once before the clock starts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "shared/table.h"

struct Step {
  std::string call;
  Row variables;
  // The constants, read both ways. Each call knows which it wants.
  std::vector<int64_t> integers;
  std::vector<double> reals;
};

inline std::vector<Step> steps_of(const std::string& table) {
  std::vector<Step> steps;
  for (const Row& row : rows_of(table)) {
    auto word = std::ranges::find(row, ":");
    Step& step = steps.emplace_back(Step{row[0], {row.begin() + 1, word}, {}, {}});
    std::erase(step.variables, "=");
    while (word != row.end() && ++word != row.end()) {
      step.integers.push_back(std::strtoll(word->c_str(), nullptr, 10));
      step.reals.push_back(std::strtod(word->c_str(), nullptr));
    }
  }
  return steps;
}

inline const std::vector<Step> kSteps = steps_of(
#include "steps.inc"
);
