// The evaluation keys of OpenFHE's gates as blocks: a seed and the bodies of the bootstrapping key's rows, then a seed
// and the bodies of the key-switching key's samples. Each seed gives all the masks of its key, one after another.
#pragma once

#include <binfhecontext.h>

#include "interpreter/exchange.h"

namespace engine {

NativeVector ternary_residues(const Ternary& secret, const NativeInteger& modulus);
NativeVector drawn_mask(UniformStream& stream, size_t length, const NativeInteger& modulus);
// The inner product modulo 2^64, of which each modulus of a sample is a factor.
uint64_t masked(const NativeVector& mask, const Ternary& secret);

uint64_t seeded_gate_key_bytes(const lbcrypto::BinFHECryptoParams& set);
void write_seeded_gate_keys(const lbcrypto::BinFHECryptoParams& set, const Ternary& secret, BlockWriter& out);
lbcrypto::RingGSWBTKey read_seeded_gate_keys(const lbcrypto::BinFHECryptoParams& set, BlockReader& in);

}  // namespace engine
