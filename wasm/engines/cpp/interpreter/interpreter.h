// Carries out the scheduler's calls on whichever library is linked in.
#pragma once

#include <unordered_map>

#include "interpreter/library.h"
#include "interpreter/wire.h"

namespace engine {

class Interpreter {
 public:
  // Never throws: a library's exception becomes an error reply.
  std::string call(std::string_view request);

 private:
  void dispatch(Reader& in, Writer& out);
  void open(Reader& in, Writer& out);
  void encrypt(Reader& in, Writer& out);
  void evaluate(Reader& in);
  void decrypt(Reader& in, Writer& out);
  // Looks a value up, and lets go of it if the reference is marked as its last use.
  Value use(uint32_t reference);

  std::unique_ptr<Context> context_;
  Parties parties_;
  std::unordered_map<uint32_t, Value> values_;
};

// Defined by the process and by the module. Zero where the platform does not say.
double peak_memory_bytes();

}  // namespace engine
