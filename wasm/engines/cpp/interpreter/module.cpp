// The WebAssembly engine: the host reserves a request, writes it, calls, and reads the reply.
#include <emscripten/emscripten.h>
#include <emscripten/heap.h>

#include "interpreter/interpreter.h"

namespace {

engine::Interpreter interpreter;
std::string request;
std::string reply;

}  // namespace

// A module's memory never shrinks, so its size is its peak.
double engine::peak_memory_bytes() { return static_cast<double>(emscripten_get_heap_size()); }

// A module has one thread. Its host gets more by starting more modules.
uint32_t engine::processor_count() { return 1; }

void engine::in_parallel(size_t count, const std::function<void(size_t)>& work) {
  for (size_t i = 0; i < count; i++) work(i);
}

extern "C" {

EMSCRIPTEN_KEEPALIVE char* engine_request(size_t size) {
  // Either of these can hold keys, so neither is kept longer than it is needed.
  std::string().swap(reply);
  request = std::string(size, '\0');
  return request.data();
}

EMSCRIPTEN_KEEPALIVE const char* engine_call() {
  reply = interpreter.call(request);
  std::string().swap(request);
  return reply.data();
}

EMSCRIPTEN_KEEPALIVE size_t engine_reply_size() { return reply.size(); }
}
