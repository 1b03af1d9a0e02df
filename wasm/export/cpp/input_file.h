// Reads a JSON object of numbers and lists. Lists within lists are read row by row, as one.
#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <map>

#include "shared/files.h"
#include "shared/table.h"

inline std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

inline double real_in(const std::string& text) {
  if (text == "true" || text == "false") return text == "true";
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end || !std::isfinite(value)) throw std::runtime_error("`" + text + "` is not a number.");
  return value;
}

inline std::string shortest_text(double value) {
  char text[32];
  return {text, std::to_chars(text, text + sizeof text, value).ptr};
}

class InputFile {
 public:
  explicit InputFile(const std::string& path) : path_(path), stream_(open_file(path)) {
    // A byte-order mark.
    if (stream_.peek() == 0xEF) stream_.ignore(3);
    expect('{');
    for (bool more = !accept('}'); more; more = continues('}')) {
      const std::string name = lower_case(word());
      expect(':');
      if (values.contains(name)) throw std::runtime_error(path + " has `" + name + "` twice.");
      read_value(values[name], 0);
    }
  }

  // By name in lower case.
  std::map<std::string, Row> values;

 private:
  bool accept(char sign) { return (stream_ >> std::ws).peek() == sign && stream_.ignore(); }

  void expect(char sign) {
    if (!accept(sign)) throw std::runtime_error(path_ + " is not a JSON object of numbers: it lacks a " + sign + ".");
  }

  bool continues(char closing) {
    if (accept(',')) return true;
    expect(closing);
    return false;
  }

  // A number can stand in quotes, which keeps one past 2^53 exact in other programs.
  std::string word() {
    std::string text;
    const auto is_part = [](int next) { return std::isalnum(next) || next == '.' || next == '+' || next == '-'; };
    if (accept('"')) {
      std::getline(stream_, text, '"');
    } else {
      while (is_part(stream_.peek())) text += static_cast<char>(stream_.get());
    }
    return text;
  }

  void read_value(Row& numbers, int depth) {
    if (depth > 256 || !accept('[')) return numbers.push_back(word());
    for (bool more = !accept(']'); more; more = continues(']')) read_value(numbers, depth + 1);
  }

  const std::string path_;
  std::ifstream stream_;
};
