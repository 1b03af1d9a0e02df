// The parameters of OpenFHE's gates. Its usual sets, STD128 and STD128_AP, get about one gate in 2^26 and one in 2^32
// wrong, so both methods use its set for a low probability of failure.
#pragma once

#include <binfhecontext.h>

namespace engine {

// This is LPF_STD128 but for `baseRK`. FHEW has a key for each value of each digit of a mask, and the set's own base
// of 64 makes those 7 GB. Three digits in base 13 take 2 GB, and no LWE problem depends on the base.
inline constexpr lbcrypto::BinFHEContextParams kFhewParameters{
    .numberBits = 27,
    .cyclOrder = 2048,
    .latticeParam = 556,
    .mod = 2048,
    .modKS = 32768,
    .stdDev = 3.19,
    .baseKS = 32,
    .gadgetBase = 128,
    .baseRK = 13,
    .numAutoKeys = 10,
    .keyDist = lbcrypto::UNIFORM_TERNARY,
};

inline void set_up_gates(lbcrypto::BinFHEContext& library, lbcrypto::BINFHE_METHOD method) {
  if (method == lbcrypto::AP) {
    library.GenerateBinFHEContext(kFhewParameters, method);
  } else {
    library.GenerateBinFHEContext(lbcrypto::LPF_STD128, method);
  }
}

}  // namespace engine
