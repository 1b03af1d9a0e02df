// Between reals and SEAL's plaintexts.
#pragma once

#include "shared/parameters.h"

class Encoder {
 public:
  explicit Encoder(const seal::SEALContext& context) : ckks_(context), top_(context.first_parms_id()) {}

  // The values repeat along the row.
  seal::Plaintext encode(const std::vector<Slot>& values, seal::parms_id_type level, double scale) const {
    seal::Plaintext plain;
    if (values.size() == 1) {
      ckks_.encode(values[0], level, scale, plain);
      return plain;
    }
    std::vector<double> row(ckks_.slot_count());
    for (size_t i = 0; i < row.size(); i++) row[i] = values[i % values.size()];
    ckks_.encode(row, level, scale, plain);
    return plain;
  }

  // As an input.
  seal::Plaintext encode(const std::vector<Slot>& values) const { return encode(values, top_, kScale); }

  std::vector<Slot> decode(const seal::Plaintext& plain) const {
    std::vector<double> row;
    ckks_.decode(plain, row);
    row.resize(kSlots);
    return row;
  }

 private:
  const seal::CKKSEncoder ckks_;
  const seal::parms_id_type top_;
};
