#include "openfhe/open.h"

#include <utils/parallel.h>

namespace engine {

Description describe_openfhe() {
  Description description;
  description.library = "OpenFHE " ENGINE_OPENFHE_VERSION;
  description.threads = lbcrypto::OpenFHEParallelControls.GetMachineThreads();
  return description;
}

std::unique_ptr<Context> open_context(Parameters parameters) {
#ifdef PARALLEL
  // Many of OpenFHE's loops ignore `SetNumThreads`, and use the number that the controls saw when they were made.
  omp_set_num_threads(std::min<int>(parameters.threads, omp_get_num_procs()));
  lbcrypto::OpenFHEParallelControls = lbcrypto::ParallelControls();
#endif
  const bool has_gates = parameters.scheme == Scheme::cggi || parameters.scheme == Scheme::fhew;
  return has_gates ? open_gates(parameters) : open_ring(std::move(parameters));
}

}  // namespace engine
