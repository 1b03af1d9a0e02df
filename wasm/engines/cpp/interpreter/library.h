// What the interpreter needs from a library. docs/engines.md gives the meaning of each call and operation.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/parameters.h"

namespace engine {

enum class Opcode : uint32_t {
  add,
  subtract,
  negate,
  multiply,
  relinearize,
  add_integer,
  multiply_integer,
  add_real,
  multiply_real,
  multiply_slots,
  rescale,
  drop_primes,
  rotate,
  bootstrap,
  gate_not,
  gate_and,
  gate_or,
  gate_xor,
  gate_mux,
  add_slots = 21,
};

// What the library says it has set up, which the runtime checks against the security table.
struct Description {
  std::string library;
  uint32_t ring_degree = 0;
  uint32_t lwe_dimension = 0;
  std::vector<uint64_t> primes;
};

struct Ciphertext {
  virtual ~Ciphertext() = default;
  virtual uint64_t size_in_bytes() const = 0;
};

using Value = std::shared_ptr<Ciphertext>;

struct Operation {
  Opcode opcode;
  // An operand at its last use is held here alone, so the library may overwrite it.
  std::vector<Value> operands;
  std::vector<int64_t> integers;
  std::vector<double> reals;
};

// The only object that holds the secret key.
class Client {
 public:
  virtual ~Client() = default;
  virtual Value encrypt(const Slots& slots) = 0;
  virtual Slots decrypt(const Ciphertext& value) = 0;
  // Bits by which the noise can still grow.
  virtual double noise_budget(const Ciphertext& value) = 0;
};

class Evaluator {
 public:
  virtual ~Evaluator() = default;
  // Several threads call this at once.
  virtual Value apply(Operation operation) = 0;
  // For a library that can share work between the rotations of one value.
  virtual std::vector<Value> rotate_many(const Value& value, const std::vector<int64_t>& steps) {
    std::vector<Value> rotated;
    for (const int64_t step : steps) rotated.push_back(apply({Opcode::rotate, {value}, {step}, {}}));
    return rotated;
  }
  // On each thread of a batch, before its first operation. A library's own threads are for a lane that is alone.
  virtual void enter_lane(bool /* is_alone */) {}
  virtual uint64_t key_bytes() const = 0;
  virtual std::string export_keys() const = 0;
};

struct Parties {
  std::unique_ptr<Client> client;
  std::unique_ptr<Evaluator> evaluator;
};

class Exchange;

// The public parameters. It outlives the clients and evaluators that it makes.
class Context {
 public:
  virtual ~Context() = default;
  virtual Description describe() const = 0;
  virtual Parties generate_keys() = 0;
  virtual std::unique_ptr<Evaluator> import_keys(std::string_view bytes) = 0;
  virtual std::string export_ciphertext(const Ciphertext& value) const = 0;
  virtual Value import_ciphertext(std::string_view bytes) const = 0;
  virtual std::unique_ptr<Exchange> open_exchange() = 0;
};

// Defined once by each library.
std::unique_ptr<Context> open_context(Parameters parameters);

}  // namespace engine
