// The key's owner: makes keys, encrypts inputs and decrypts results. layout.txt says what goes where.
#include <filesystem>
#include <iostream>
#include <random>
#include <span>

#include "client/inputs.h"
#include "client/owner.h"

namespace {

const std::vector<Row> kLayout = rows_of(
#include "layout.inc"
);

constexpr char kUsage[] =
    "client keygen SECRET_KEY EVALUATION_KEYS\n"
    "client encrypt SECRET_KEY INPUTS.json|INPUTS.csv ENCRYPTED_INPUTS\n"
    "client decrypt SECRET_KEY ENCRYPTED_OUTPUTS\n";

void keygen(const std::string& secret_path, const std::string& keys_path) {
  const std::string id = std::to_string(std::random_device()());
  Sink secret(secret_path, "secret-key", id), keys(keys_path, "evaluation-keys", id);
  std::filesystem::permissions(secret_path, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  for (size_t modulus = 0; modulus < kPlainModuli.size(); modulus++) {
    make_keys(Setup(modulus), secret.stream, keys.stream);
  }
  secret.stream.close();
  keys.stream.close();
}

void encrypt(const std::string& secret_path, const std::string& values_path, const std::string& path) {
  const std::map<std::string, Number> values = read_inputs(values_path, kLayout);
  Source secret(secret_path, "secret-key");
  Sink inputs(path, "inputs", secret.keys);
  for (size_t modulus = 0; modulus < kPlainModuli.size(); modulus++) {
    const Setup setup(modulus);
    Owner owner(setup, secret.stream);
    for (const Row& row : kLayout) {
      if (row[0] != "encrypt") continue;
      std::vector<Slot> slots;
      for (size_t i = 2; i < row.size(); i++)
        slots.push_back(slot_of(values.at(row[i]), row[1], kPlainModuli[modulus]));
      write_ciphertext(inputs.stream, owner.encrypt(slots));
    }
  }
  inputs.stream.close();
}

std::string number_at(const Row& row, const std::vector<std::vector<Slot>>& decrypted) {
  if (row[0] == "plain") return row[1];
  const bool is_word = row.size() > 2;
  std::vector<Slot> digits;
  for (const std::string& place : std::span(row).subspan(is_word ? 2 : 1)) {
    const size_t colon = place.find(':'), first = std::stoul(place);
    // There is a residue for each plaintext modulus.
    for (size_t modulus = 0; modulus < kPlainModuli.size(); modulus++) {
      const size_t at = modulus * kOutputCount + first;
      digits.push_back(colon == std::string::npos ? first : decrypted.at(at).at(std::stoul(place.substr(colon + 1))));
    }
  }
  return shown(row[0], is_word ? std::stoi(row[1]) : 0, digits);
}

void decrypt(const std::string& secret_path, const std::string& path) {
  Source secret(secret_path, "secret-key"), outputs(path, "outputs", secret.keys);
  std::vector<std::vector<Slot>> decrypted;
  for (size_t modulus = 0; modulus < kPlainModuli.size(); modulus++) {
    const Setup setup(modulus);
    Owner owner(setup, secret.stream);
    for (size_t i = 0; i != kOutputCount; i++) {
      decrypted.push_back(owner.decrypt(read_ciphertext(setup, outputs.expecting("outputs"))));
    }
  }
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
