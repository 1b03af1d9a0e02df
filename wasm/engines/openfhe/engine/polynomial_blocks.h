// OpenFHE's polynomials as blocks. They travel transformed, as OpenFHE holds them.
#pragma once

#include "engine/open.h"
#include "engine/ring_encoding.h"
#include "engine/ring_storage.h"
#include "interpreter/checks.h"
#include "interpreter/exchange.h"

namespace engine {

// For the polynomials of one basis. Their blocks follow the plan's order of primes, which for BFV is not OpenFHE's.
class PolynomialBlocks {
 public:
  PolynomialBlocks(const Parameters& chosen, Basis basis) : basis_(std::move(basis)) {
    const auto& towers = basis_->GetParams();
    for (const auto& primes : {chosen.primes, chosen.special_primes}) {
      for (const uint64_t prime : primes) {
        for (size_t i = 0; i < towers.size(); i++) {
          if (word_of(towers[i]->GetModulus()) == prime) order_.push_back({i, prime});
        }
      }
    }
    require_that(order_.size() == towers.size(), "OpenFHE chose other primes for key switching than the plan's");
  }

  uint64_t seeded_bytes() const {
    uint64_t bytes = UniformStream::kSeedBytes;
    for (const auto& [tower, prime] : order_) bytes += block_bytes(degree(), prime);
    return bytes;
  }

  void write(const DCRTPoly& polynomial, BlockWriter& out) const {
    require_that(polynomial.GetFormat() == Format::EVALUATION, "a polynomial is not in its transformed form");
    for (const auto& [tower, prime] : order_) {
      out.block(polynomial.GetElementAtIndex(tower).GetValues(), degree(), prime, word_of);
    }
  }

  // OpenFHE has made (b, a) under the secret key s. With a' from a new seed, (b + (a − a')·s, a') has the same message
  // and the same noise, and is just what OpenFHE would have made had it drawn a'.
  void write_seeded(const DCRTPoly& b, DCRTPoly a, const DCRTPoly& secret, BlockWriter& out) const {
    a -= drawn(UniformStream::write_seed(out));
    a *= secret;
    write(a += b, out);
  }

  // Returns b and a.
  Polynomials read_pair(BlockReader& in, bool is_seeded) const {
    Polynomials pair(2);
    if (is_seeded) pair[1] = drawn(UniformStream::read_seed(in));
    pair[0] = read(in);
    if (!is_seeded) pair[1] = read(in);
    return pair;
  }

 private:
  struct Tower {
    size_t position;
    uint64_t prime;
  };

  size_t degree() const { return basis_->GetRingDimension(); }

  DCRTPoly read(BlockReader& in) const {
    DCRTPoly polynomial(basis_, Format::EVALUATION, true);
    for (const auto& [tower, prime] : order_) in.block(polynomial.GetAllElements()[tower], degree(), prime);
    return polynomial;
  }

  DCRTPoly drawn(UniformStream stream) const {
    DCRTPoly polynomial(basis_, Format::EVALUATION, true);
    for (const auto& [tower, prime] : order_) stream.fill(polynomial.GetAllElements()[tower], degree(), prime);
    return polynomial;
  }

  const Basis basis_;
  std::vector<Tower> order_;
};

}  // namespace engine
