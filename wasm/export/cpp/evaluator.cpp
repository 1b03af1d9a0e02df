// The evaluator: it reads evaluation keys and ciphertexts, and nothing that could decrypt them.
#include <cstdlib>

#include "evaluator/circuit.h"
#include "shared/files.h"

int main(int count, char** words) try {
  char* rest = nullptr;
  const bool has_threads = count == 6 && std::string(words[4]) == "--threads";
  const size_t threads = has_threads ? std::strtoul(words[5], &rest, 10) : default_threads();
  if (has_threads ? *rest || threads < 1 || threads > 1024 : count != 4) {
    std::cerr << "evaluator EVALUATION_KEYS ENCRYPTED_INPUTS ENCRYPTED_OUTPUTS [--threads 1..1024]\n";
    return 2;
  }
  lend_threads(threads);
  // if openfhe
  // Many of OpenFHE's loops use the number of threads that its controls saw when they were made.
  lbcrypto::OpenFHEParallelControls = lbcrypto::ParallelControls();
  // end
  Source keys(words[1], "evaluation-keys"), inputs(words[2], "inputs", keys.keys);
  std::ostringstream results;
  double ms = 0;
  for (size_t modulus = 0; modulus < kPlainModuli.size(); modulus++) {
    const Setup setup(modulus);
    const Evaluator evaluator(setup, keys.stream);
    Exchange io;
    io.modulus = modulus;
    while (io.inputs.size() != kInputCount) io.inputs.push_back(read_ciphertext(setup, inputs.expecting("inputs")));

    Tasks tasks(threads);
    const auto start = Exchange::Clock::now();
    evaluate(evaluator, io, tasks);
    ms += Exchange::ms_since(start);
    for (const auto& [place, value] : io.outputs) write_ciphertext(results, value);
  }
  std::cout << "Evaluated in " << std::fixed << ms << " ms\n";

  Sink outputs(words[3], "outputs", keys.keys);
  outputs.stream << results.view();
  outputs.stream.close();
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
