// The evaluator: it reads evaluation keys and ciphertexts, and nothing that could decrypt them.
#include "evaluator/circuit.h"
#include "shared/files.h"

int main(int count, char** words) try {
  if (count != 4) {
    std::cerr << "evaluator EVALUATION_KEYS ENCRYPTED_INPUTS ENCRYPTED_OUTPUTS\n";
    return 2;
  }
  const Setup setup;
  Source keys(words[1], "evaluation-keys"), inputs(words[2], "inputs", keys.keys);
  const Evaluator evaluator(setup, keys.stream);
  Exchange io;
  while (inputs.has_more()) io.inputs.push_back(read_ciphertext(setup, inputs.stream));

  const auto start = Exchange::Clock::now();
  evaluate(evaluator, io);
  std::cout << "Evaluated in " << std::fixed << Exchange::ms_since(start) << " ms\n";

  Sink outputs(words[3], "outputs", keys.keys);
  for (const Ciphertext& value : io.outputs) write_ciphertext(outputs.stream, value);
  outputs.stream.close();
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
