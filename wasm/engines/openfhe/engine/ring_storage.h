// Keys and ciphertexts as bytes: their polynomials and nothing else. OpenFHE's own format repeats the whole context
// in each one, and would rebuild it with other primes for BGV.
#pragma once

#include "engine/ring_context.h"
#include "interpreter/wire.h"

namespace engine {

using Polynomials = std::vector<DCRTPoly>;

uint64_t bytes_of(const Polynomials& polynomials);
void write_polynomials(Writer& out, const Polynomials& polynomials);
Polynomials read_polynomials(Reader& in, uint32_t ring_degree);

// Of the evaluation keys in OpenFHE's store.
uint64_t ring_key_bytes();
std::string export_ring_keys();
void import_ring_keys(const RingContext& context, std::string_view bytes);

std::string export_ring_ciphertext(const RingCiphertext& value);
RingCiphertext import_ring_ciphertext(const RingContext& context, std::string_view bytes);

}  // namespace engine
