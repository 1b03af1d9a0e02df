// Between residues and SEAL's plaintexts.
#pragma once

#include <optional>

#include "shared/parameters.h"

class Encoder {
 public:
  explicit Encoder(const seal::SEALContext& context) {
    if (kSlots > 1) batch_.emplace(context);
  }

  // The values repeat along both rows. One value is a constant polynomial, which any plaintext modulus allows.
  seal::Plaintext encode(const std::vector<Slot>& values) const {
    seal::Plaintext plain(1);
    plain[0] = values[0];
    if (values.size() == 1) return plain;
    std::vector<uint64_t> rows(kRingDegree);
    for (size_t i = 0; i < rows.size(); i++) rows[i] = values[i % values.size()];
    batch_->encode(rows, plain);
    return plain;
  }

  std::vector<Slot> decode(const seal::Plaintext& plain) const {
    std::vector<uint64_t> rows{plain[0]};
    if (batch_) batch_->decode(plain, rows);
    return {rows.begin(), rows.begin() + kSlots};
  }

 private:
  std::optional<seal::BatchEncoder> batch_;
};
