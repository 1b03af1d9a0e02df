// The key's owner: makes keys, encrypts inputs and decrypts results. layout.txt says what goes where.
#include <filesystem>
#include <iostream>
#include <random>
#include <span>

#include "client/numbers.h"
#include "client/owner.h"

namespace {

const std::vector<Row> kLayout = rows_of(
#include "layout.inc"
);

constexpr char kUsage[] =
    "client keygen SECRET_KEY EVALUATION_KEYS\n"
    "client encrypt SECRET_KEY INPUTS.json ENCRYPTED_INPUTS\n"
    "client decrypt SECRET_KEY ENCRYPTED_OUTPUTS\n";

void keygen(const std::string& secret_path, const std::string& keys_path) {
  const std::string id = std::to_string(std::random_device()());
  Sink secret(secret_path, "secret-key", id), keys(keys_path, "evaluation-keys", id);
  std::filesystem::permissions(secret_path, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  make_keys(Setup(), secret.stream, keys.stream);
  secret.stream.close();
  keys.stream.close();
}

// The row is: input NAME COUNT FRACTION LEAST MOST.
std::vector<Number> checked(const Row& row, const Row& texts) {
  if (texts.size() != std::stoul(row[2])) {
    throw std::runtime_error("it takes " + row[2] + " values, and the file has " + std::to_string(texts.size()) + ".");
  }
  const int fraction = std::stoi(row[3]);
  const Number least = number_in(row[4], fraction), most = number_in(row[5], fraction);
  std::vector<Number> numbers;
  for (const std::string& text : texts) {
    numbers.push_back(number_in(text, fraction));
    if (numbers.back() < least || numbers.back() > most) {
      throw std::runtime_error(text + " is outside its range of " + row[4] + " to " + row[5] + ".");
    }
  }
  return numbers;
}

std::vector<Number> numbers_for(const Row& row, const Row& given) {
  std::vector<Number> numbers;
  if (row[0] == "input") return checked(row, given);
  if (row[0] == "fixed") {
    if (!given.empty()) throw std::runtime_error("it is part of the program, and no input.");
    for (size_t i = 3; i < row.size(); i++) numbers.push_back(number_in(row[i], std::stoi(row[2])));
  } else if (!given.empty() && !std::ranges::equal(given, std::span(row).subspan(2), {}, real_in, real_in)) {
    throw std::runtime_error("it is plain, so the export fixed it. Export again to change it.");
  }
  return numbers;
}

// Every value, under a name such as hours[2].
std::map<std::string, Number> read_inputs(const std::string& path) {
  std::map<std::string, Row> given = InputFile(path).values;
  std::map<std::string, Number> values{{"0", 0}};
  for (const Row& row : kLayout) {
    if (row[0] != "input" && row[0] != "fixed" && row[0] != "public") continue;
    try {
      const std::vector<Number> numbers = numbers_for(row, given[lower_case(row[1])]);
      for (size_t i = 0; i < numbers.size(); i++) values[row[1] + "[" + std::to_string(i) + "]"] = numbers[i];
    } catch (const std::runtime_error& fault) {
      throw std::runtime_error(path + ", `" + row[1] + "`: " + fault.what());
    }
    given.erase(lower_case(row[1]));
  }
  if (!given.empty()) throw std::runtime_error(path + ": the program has no input `" + given.begin()->first + "`.");
  return values;
}

void encrypt(const std::string& secret_path, const std::string& values_path, const std::string& path) {
  const std::map<std::string, Number> values = read_inputs(values_path);
  const Setup setup;
  Source secret(secret_path, "secret-key");
  Owner owner(setup, secret.stream);
  Sink inputs(path, "inputs", secret.keys);
  for (const Row& row : kLayout) {
    if (row[0] != "encrypt") continue;
    std::vector<Slot> slots;
    for (size_t i = 2; i < row.size(); i++) slots.push_back(slot_of(values.at(row[i]), row[1]));
    write_ciphertext(inputs.stream, owner.encrypt(slots));
  }
  inputs.stream.close();
}

std::string number_at(const Row& row, const std::vector<std::vector<Slot>>& decrypted) {
  if (row[0] == "plain") return row[1];
  const bool is_word = row.size() > 2;
  std::vector<Slot> digits;
  for (const std::string& place : std::span(row).subspan(is_word ? 2 : 1)) {
    const size_t colon = place.find(':'), first = std::stoul(place);
    if (colon != std::string::npos && first >= decrypted.size()) throw std::runtime_error("The outputs are cut short.");
    digits.push_back(colon == std::string::npos ? first : decrypted[first].at(std::stoul(place.substr(colon + 1))));
  }
  return shown(row[0], is_word ? std::stoi(row[1]) : 0, digits);
}

void decrypt(const std::string& secret_path, const std::string& path) {
  const Setup setup;
  Source secret(secret_path, "secret-key"), outputs(path, "outputs", secret.keys);
  Owner owner(setup, secret.stream);
  std::vector<std::vector<Slot>> decrypted;
  while (outputs.has_more()) decrypted.push_back(owner.decrypt(read_ciphertext(setup, outputs.stream)));
  std::vector<std::pair<Row, Row>> prints;
  for (const Row& row : kLayout) {
    if (row[0] == "print") {
      prints.emplace_back(row, Row());
    } else if (!prints.empty()) {
      prints.back().second.push_back(number_at(row, decrypted));
    }
  }
  for (auto& [print, numbers] : prints) {
    // if ckks
    keep_right_digits(print, numbers);
    // end
    std::cout << "line " << print[1] << ':';
    for (const std::string& number : numbers) std::cout << ' ' << number;
    std::cout << '\n';
  }
}

}  // namespace

int main(int count, char** words) try {
  const std::string command = count > 1 ? words[1] : "";
  if (command == "keygen" && count == 4) {
    keygen(words[2], words[3]);
  } else if (command == "encrypt" && count == 5) {
    encrypt(words[2], words[3], words[4]);
  } else if (command == "decrypt" && count == 4) {
    decrypt(words[2], words[3]);
  } else {
    std::cerr << kUsage;
    return 2;
  }
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
