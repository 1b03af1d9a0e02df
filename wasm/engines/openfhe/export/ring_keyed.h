// The operations of ring_evaluator.h, with the evaluation keys loaded.
#pragma once

#include "evaluator/ring_evaluator.h"
#include "shared/library.h"
#include "shared/ring_encoding.h"

struct Evaluator : fhe::RingEvaluator {
  Evaluator(const Setup& setup, std::istream& keys) : RingEvaluator(setup) {
    fhe::import_ring_keys(setup, read_block(keys));
    // if bfv bgv
    // OpenFHE fills its global tables for packing at their first use, and reads them without a lock. So that use is
    // here, before there are threads.
    fhe::encode_residues(setup, std::vector<int64_t>(setup.parameters.slots), setup.tables->GetElementParams(), false);
    // end
    // if bootstraps
    // OpenFHE fills its global table for a prime's transform at its first use, and reads it without a lock. A key for
    // bootstrapping has a prime of its own, so that use is here, before there are threads.
    for (const auto& [index, key] : fhe::KeyStore::GetEvalAutomorphismKeyMap(fhe::kKeyTag)) {
      fhe::DCRTPoly(key->GetAVector()[0]).SwitchFormat();
    }
    // end
  }
};
