// SEAL's context for chosen parameters, and its plaintexts for rows of numbers.
#pragma once

#include <seal/seal.h>

#include <optional>

// Where there are several primes, SEAL keeps the last for key switching. The tables of the lower levels take time and
// memory, so a circuit that drops no primes gets none.
inline seal::SEALContext make_context(seal::scheme_type scheme, size_t ring_degree, const std::vector<uint64_t>& primes,
                                      uint64_t plain_modulus, bool drops_primes, seal::sec_level_type security) {
  seal::EncryptionParameters parameters(scheme);
  parameters.set_poly_modulus_degree(ring_degree);
  parameters.set_coeff_modulus({primes.begin(), primes.end()});
  if (scheme != seal::scheme_type::ckks) parameters.set_plain_modulus(plain_modulus);
  seal::SEALContext context(parameters, drops_primes, security);
  if (!context.parameters_set()) throw std::invalid_argument(context.parameter_error_message());
  return context;
}

// Returns the level that has so many primes left.
inline seal::parms_id_type level_with(const seal::SEALContext& context, size_t primes) {
  for (auto level = context.first_context_data(); level; level = level->next_context_data()) {
    if (level->parms().coeff_modulus().size() == primes) return level->parms_id();
  }
  throw std::invalid_argument("no level has " + std::to_string(primes) + " primes");
}

template <typename To, typename From>
std::vector<To> repeated(const std::vector<From>& values, size_t count) {
  std::vector<To> row(count);
  for (size_t slot = 0; slot < count; slot++) row[slot] = static_cast<To>(values.at(slot % values.size()));
  return row;
}
// if bfv bgv

class IntegerEncoder {
 public:
  IntegerEncoder(const seal::SEALContext& context, size_t slots) : slots_(slots) {
    if (slots > 1) batch_.emplace(context);
  }

  // One value is a constant polynomial, which any plaintext modulus allows. Several repeat along both rows, so that
  // those agree however they are rotated.
  seal::Plaintext encode(const std::vector<int64_t>& residues) const {
    seal::Plaintext plain(1);
    if (residues.size() == 1) {
      plain[0] = static_cast<uint64_t>(residues[0]);
    } else {
      batch_.value().encode(repeated<uint64_t>(residues, batch_.value().slot_count()), plain);
    }
    return plain;
  }

  std::vector<int64_t> decode(const seal::Plaintext& plain) const {
    std::vector<uint64_t> rows{plain[0]};
    if (batch_) batch_->decode(plain, rows);
    return {rows.begin(), rows.begin() + slots_};
  }

 private:
  const size_t slots_;
  std::optional<seal::BatchEncoder> batch_;
};
// end
// if ckks

class RealEncoder {
 public:
  RealEncoder(const seal::SEALContext& context, size_t slots, double input_scale)
      : ckks_(context), top_(context.first_parms_id()), slots_(slots), input_scale_(input_scale) {}

  // The values repeat along the row.
  seal::Plaintext encode(const std::vector<double>& reals, seal::parms_id_type level, double scale) const {
    seal::Plaintext plain;
    if (reals.size() == 1) {
      ckks_.encode(reals[0], level, scale, plain);
    } else {
      ckks_.encode(repeated<double>(reals, ckks_.slot_count()), level, scale, plain);
    }
    return plain;
  }

  // An input is at the first level.
  seal::Plaintext encode(const std::vector<double>& reals) const { return encode(reals, top_, input_scale_); }

  std::vector<double> decode(const seal::Plaintext& plain) const {
    std::vector<double> row;
    ckks_.decode(plain, row);
    row.resize(slots_);
    return row;
  }

 private:
  const seal::CKKSEncoder ckks_;
  const seal::parms_id_type top_;
  const size_t slots_;
  const double input_scale_;
};
// end
