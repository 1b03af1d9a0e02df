// Reads an input file, and checks it against the layout.
#pragma once

#include <iostream>

#include "client/csv_file.h"
#include "client/json_file.h"
#include "client/numbers.h"
#include "shared/files.h"

inline Given read_file(const std::string& path, const std::vector<Row>& layout) {
  std::ifstream stream = open_file(path);
  std::string text{std::istreambuf_iterator<char>(stream), {}};
  // A byte-order mark.
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first != text.npos && (text[first] == '{' || text[first] == '[')) return JsonFile(path, text).values;
  Row names;
  for (const Row& row : layout) {
    if (row[0] == "input" || row[0] == "public") names.push_back(lower_case(row[1]));
  }
  return read_csv(path, text, names);
}

// The row is: input NAME COUNT FRACTION LEAST MOST, and then an accumulator's starting values.
inline std::vector<Number> checked(const std::string& path, const Row& row, std::vector<Cell> cells) {
  const auto fault_at = [&](const std::string& place, const std::string& what) {
    return std::runtime_error(path + place + ", `" + row[1] + "`: " + what);
  };
  if (cells.empty()) {
    for (size_t i = 6; i < row.size(); i++) cells.push_back({row[i]});
  }
  const int fraction = std::stoi(row[3]);
  const Number least = number_in(row[4], fraction), most = number_in(row[5], fraction);
  std::vector<Number> numbers;
  for (const auto& [text, place] : cells) {
    if (text.empty()) throw fault_at(place, "a value is missing.");
    try {
      numbers.push_back(number_in(text, fraction));
    } catch (const std::runtime_error& fault) {
      throw fault_at(place, fault.what());
    }
    if (numbers.back() < least || numbers.back() > most) {
      throw fault_at(place, text + " is outside its range of " + row[4] + " to " + row[5] + ".");
    }
  }
  if (cells.size() != std::stoul(row[2])) {
    throw fault_at("", "it takes " + row[2] + " values, and the file has " + std::to_string(cells.size()) + ".");
  }
  return numbers;
}

// Every value, under a name such as hours[2].
inline std::map<std::string, Number> read_inputs(const std::string& path, const std::vector<Row>& layout) {
  Given given = read_file(path, layout);
  std::map<std::string, Number> values{{"0", Number{}}};
  for (const Row& row : layout) {
    if (row[0] == "public" && given.erase(lower_case(row[1]))) {
      std::cerr << path << ", `" << row[1] << "`: it is plain, so the export fixed it in the evaluator, and these "
                << "values are not used. Export again to change it.\n";
    }
    // The row is: label NAME LABEL VALUE. It comes before that input's.
    if (row[0] == "label") {
      for (Cell& cell : given[lower_case(row[1])]) {
        if (squeezed(cell.text) == squeezed(row[2])) cell.text = row[3];
      }
    }
    if (row[0] != "input") continue;
    const std::vector<Number> numbers = checked(path, row, given[lower_case(row[1])]);
    for (size_t i = 0; i < numbers.size(); i++) values[row[1] + "[" + std::to_string(i) + "]"] = numbers[i];
    given.erase(lower_case(row[1]));
  }
  if (!given.empty()) throw std::runtime_error(path + ": the program has no input `" + given.begin()->first + "`.");
  return values;
}
