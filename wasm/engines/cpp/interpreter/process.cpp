// The native engine: calls on standard input and replies on standard output, each after its 32-bit length.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <new>
#include <thread>

#include "interpreter/interpreter.h"

double engine::peak_memory_bytes() {
  // getrusage would count the memory of the process that started this one.
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("VmHWM:")) return std::stod(line.substr(6)) * 1024;
  }
  return 0;
}

uint32_t engine::processor_count() { return std::max(std::thread::hardware_concurrency(), 1u); }

// Starting a thread takes microseconds, and a batch tens of milliseconds.
void engine::in_parallel(size_t count, const std::function<void(size_t)>& work) {
  std::vector<std::jthread> others;
  for (size_t i = 1; i < count; i++) others.emplace_back(work, i);
  if (count > 0) work(0);
}

int main() {
  // Whatever a library prints goes to standard error, where it cannot corrupt a reply.
  std::FILE* replies = fdopen(dup(STDOUT_FILENO), "wb");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  // A library cannot be trusted to unwind from a failed allocation. The host looks for these words.
  std::set_new_handler([] {
    std::fputs("out of memory\n", stderr);
    std::_Exit(1);
  });

  engine::Interpreter interpreter;
  for (uint32_t size = 0; std::fread(&size, sizeof size, 1, stdin) == 1;) {
    std::string request(size, '\0');
    if (std::fread(request.data(), 1, size, stdin) != size) return 1;
    const std::string reply = interpreter.call(request);
    size = static_cast<uint32_t>(reply.size());
    std::fwrite(&size, sizeof size, 1, replies);
    std::fwrite(reply.data(), 1, size, replies);
    std::fflush(replies);
  }
  return 0;
}
