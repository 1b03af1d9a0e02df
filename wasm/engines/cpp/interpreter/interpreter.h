// Carries out the scheduler's calls on whichever library is linked in.
#pragma once

#include <functional>

#include "interpreter/exchange.h"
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

  // These are in party_calls.cpp.
  void new_secret(Writer& out);
  void read_secret(Reader& in);
  void write_evaluation_keys(Writer& out);
  void read_evaluation_keys(Reader& in);
  void write_public_key(Writer& out);
  void read_public_key(Reader& in);
  void write_inputs(Reader& in, Writer& out);
  void read_inputs(Reader& in);
  void write_outputs(Reader& in, Writer& out);
  void decrypt_outputs(Reader& in, Writer& out);
  // Each of these two throws if the engine has none.
  Exchange& exchange();
  KeyOwner& owner();
  void adopt(const Ternary& secret);
  void discard_keys();

  Parameters parameters_{};
  std::unique_ptr<Context> context_;
  std::unique_ptr<Exchange> exchange_;
  Parties parties_;
  std::unique_ptr<KeyOwner> owner_;
  std::unique_ptr<Sender> public_sender_;
  Values values_;
};

// These three are defined by the process and by the module.

// Zero where the platform does not say.
double peak_memory_bytes();
uint32_t processor_count();
// Calls `work` with 0, 1, … on a thread each, and waits for them all.
void in_parallel(size_t count, const std::function<void(size_t)>& work);

}  // namespace engine
