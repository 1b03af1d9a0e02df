// The tables that are compiled into the programs: a row is a line of words, and `#` starts a comment.
#pragma once

#include <iterator>
#include <sstream>
#include <string>
#include <vector>

using Row = std::vector<std::string>;

inline std::vector<Row> rows_of(const std::string& table) {
  std::vector<Row> rows;
  std::istringstream lines(table);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line.substr(0, line.find('#')));
    Row row{std::istream_iterator<std::string>(words), {}};
    if (!row.empty()) rows.push_back(std::move(row));
  }
  return rows;
}
