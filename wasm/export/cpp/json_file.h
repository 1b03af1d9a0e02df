// Reads a JSON object of numbers and lists. Lists within lists are read row by row, as one.
#pragma once

#include "client/cells.h"

class JsonFile {
 public:
  JsonFile(const std::string& path, const std::string& text) : path_(path), stream_(text) {
    expect('{');
    for (bool more = !accept('}'); more; more = continues('}')) {
      const std::string name = lower_case(word());
      expect(':');
      if (values.contains(name)) throw std::runtime_error(path + " has `" + name + "` twice.");
      read_value(values[name], 0);
    }
  }

  Given values;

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

  void read_value(std::vector<Cell>& numbers, int depth) {
    if (depth > 256 || !accept('[')) return numbers.push_back({word()});
    for (bool more = !accept(']'); more; more = continues(']')) read_value(numbers, depth + 1);
  }

  const std::string path_;
  std::istringstream stream_;
};
