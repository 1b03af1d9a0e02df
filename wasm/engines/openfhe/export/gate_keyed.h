// OpenFHE's gates, with the bootstrapping keys loaded.
#pragma once

#include "shared/library.h"

struct Evaluator : lbcrypto::BinFHEContext {
  Evaluator(const Setup& setup, std::istream& keys) : BinFHEContext(setup.context) {
    fhe::import_gate_keys(*this, read_block(keys));
    // OpenFHE fills its global table for a prime's transform at its first use, and reads it without a lock. FHEW
    // would come to that only in its first gate, so the first use is here, before there are threads.
    lbcrypto::NativePoly(GetParams()->GetRingGSWParams()->GetPolyParams(), Format::COEFFICIENT, true).SwitchFormat();
  }
};
