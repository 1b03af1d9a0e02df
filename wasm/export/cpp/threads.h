// How the library itself uses threads.
#pragma once

#include <algorithm>
#include <thread>
// if seal

inline size_t default_threads() { return std::max(std::thread::hardware_concurrency(), 1u); }

// SEAL has no threads of its own. Its evaluator, its encoders and its global pool of memory can all be shared.
inline void lend_threads(size_t /* count */) {}
// end
// if openfhe

#include <utils/parallel.h>

#ifdef PARALLEL
// This follows OMP_NUM_THREADS.
inline size_t default_threads() { return omp_get_max_threads(); }

// OpenFHE's own loops get the threads only while one operation is all that can run.
inline void lend_threads(size_t count) {
  omp_set_num_threads(count);
  omp_set_max_active_levels(count > 1 ? 1 : 0);
}
#else
inline size_t default_threads() { return std::max(std::thread::hardware_concurrency(), 1u); }
inline void lend_threads(size_t /* count */) {}
#endif
// end
