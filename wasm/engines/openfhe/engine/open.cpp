#include "engine/open.h"

#include <utils/parallel.h>

#include "interpreter/checks.h"

namespace engine {

Description describe_openfhe() {
  Description description;
  description.library = "OpenFHE " ENGINE_OPENFHE_VERSION;
  return description;
}

void OpenFheEvaluator::enter_lane([[maybe_unused]] bool is_alone) {
#ifdef PARALLEL
  omp_set_max_active_levels(is_alone ? 1 : 0);
#endif
}

std::unique_ptr<Context> open_context(Parameters parameters) {
#ifdef PARALLEL
  // Many of OpenFHE's loops ignore `SetNumThreads`, and use the number that the controls saw when they were made.
  omp_set_num_threads(parameters.threads);
  lbcrypto::OpenFHEParallelControls = lbcrypto::ParallelControls();
#endif
  return has_gates(parameters.scheme) ? open_gates(parameters) : open_ring(std::move(parameters));
}

}  // namespace engine
