// OpenFHE's gates, with the bootstrapping keys loaded.
#pragma once

#include "shared/library.h"

struct Evaluator : lbcrypto::BinFHEContext {
  Evaluator(const Setup& setup, std::istream& keys) : BinFHEContext(setup.context) {
    fhe::import_gate_keys(*this, read_block(keys));
  }
};
