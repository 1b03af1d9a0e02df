// steps.txt, read once before the clock starts.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <unordered_map>

#include "shared/table.h"

struct Step {
  std::string call;
  // Each variable's name has become a number.
  std::vector<size_t> variables;
  // The constants, read both ways. Each call knows which it wants.
  std::vector<int64_t> integers;
  std::vector<double> reals;
};

struct Table {
  explicit Table(const std::string& text) {
    std::unordered_map<std::string, size_t> numbers;
    for (const Row& row : rows_of(text)) {
      Step& step = steps.emplace_back(Step{row[0], {}, {}, {}});
      auto word = row.begin() + 1;
      for (; word != row.end() && *word != ":"; word++) {
        if (*word != "=") step.variables.push_back(numbers.try_emplace(*word, numbers.size()).first->second);
      }
      while (word != row.end() && ++word != row.end()) {
        step.integers.push_back(std::strtoll(word->c_str(), nullptr, 10));
        step.reals.push_back(std::strtod(word->c_str(), nullptr));
      }
    }
    variable_count = numbers.size();
  }

  std::vector<Step> steps;
  size_t variable_count;
};

inline const Table kTable(
#include "steps.inc"
);
