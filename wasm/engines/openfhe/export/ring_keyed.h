// The operations of ring_evaluator.h, with the evaluation keys loaded.
#pragma once

#include "evaluator/ring_evaluator.h"
#include "shared/library.h"

struct Evaluator : fhe::RingEvaluator {
  Evaluator(const Setup& setup, std::istream& keys) : RingEvaluator(setup) {
    fhe::import_ring_keys(setup, read_block(keys));
  }
};
