// Carries out the scheduler's calls on whichever library is linked in.
#pragma once

#include <functional>

#include "interpreter/lane.h"

namespace engine {

class Interpreter {
 public:
  // Never throws: a library's exception becomes an error reply.
  std::string call(std::string_view request);

 private:
  void dispatch(Reader& in, Writer& out);
  void open(Reader& in, Writer& out);
  void encrypt(Reader& in, Writer& out);
  void evaluate(Reader& in, Writer& out);
  void decrypt(Reader& in, Writer& out);

  Parameters parameters_{};
  std::unique_ptr<Context> context_;
  Parties parties_;
  Values values_;
};

// These three are defined by the process and by the module.

// Zero where the platform does not say.
double peak_memory_bytes();
uint32_t processor_count();
// Calls `work` with 0, 1, … on a thread each, and waits for them all.
void in_parallel(size_t count, const std::function<void(size_t)>& work);

}  // namespace engine
