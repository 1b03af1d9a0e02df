// steps.txt, read once before the clock starts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <unordered_map>

#include "shared/parameters.h"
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
  Table(const std::string& text, size_t modulus) {
    std::unordered_map<std::string, size_t> numbers;
    for (const Row& row : rows_of(text)) {
      Step& step = steps.emplace_back(Step{row[0], {}, {}, {}});
      auto word = row.begin() + 1;
      for (; word != row.end() && *word != ":"; word++) {
        if (*word != "=") step.variables.push_back(numbers.try_emplace(*word, numbers.size()).first->second);
      }
      if (std::count(word, row.end(), ":") > 1) {
        for (size_t skipped = 0; skipped < modulus; skipped++) word = std::find(word + 1, row.end(), ":");
      }
      while (word != row.end() && ++word != row.end() && *word != ":") {
        step.integers.push_back(std::strtoll(word->c_str(), nullptr, 10));
        step.reals.push_back(std::strtod(word->c_str(), nullptr));
      }
    }
    variable_count = numbers.size();
  }

  std::vector<Step> steps;
  size_t variable_count;
};

// There is one for each plaintext modulus.
inline const std::vector<Table> kTables = [] {
  const std::string text =
#include "steps.inc"
      ;
  std::vector<Table> tables;
  while (tables.size() < kPlainModuli.size()) tables.emplace_back(text, tables.size());
  return tables;
}();
