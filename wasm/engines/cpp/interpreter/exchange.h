// What the interpreter needs from a library for parties that do not trust each other. docs/engines.md gives the blocks.
#pragma once

#include "interpreter/library.h"
#include "interpreter/uniform.h"

namespace engine {

// Each coefficient is 0, 1, or 2 for −1.
using Ternary = std::vector<uint8_t>;

inline uint64_t ternary_residue(uint8_t coefficient, uint64_t modulus) {
  return coefficient == 2 ? modulus - 1 : coefficient;
}

// Encrypts, under a secret key or a public one.
class Sender {
 public:
  virtual ~Sender() = default;
  virtual void write_input(const Slots& slots, BlockWriter& out) = 0;
};

class KeyOwner : public Sender {
 public:
  // Keeps none of them, and never holds them all in expanded form.
  virtual void write_evaluation_keys(BlockWriter& out) = 0;
  virtual void write_public_key(BlockWriter& out) = 0;
  // Decrypts under the same secret key.
  virtual std::unique_ptr<Client> client() = 0;
};

// The level of every ciphertext in a reply. A gate scheme has none.
struct OutputLevel {
  uint32_t primes;
  double scale;
};

// Its context outlives it and all that it makes.
class Exchange {
 public:
  virtual ~Exchange() = default;
  virtual size_t secret_length() const = 0;
  virtual std::unique_ptr<KeyOwner> owner_of(const Ternary& secret) = 0;
  virtual uint64_t evaluation_key_bytes() const = 0;
  virtual std::unique_ptr<Evaluator> read_evaluation_keys(BlockReader& in) = 0;
  virtual std::unique_ptr<Sender> read_public_key(BlockReader& in) = 0;
  // `is_shared` says that the public key encrypted it.
  virtual Value read_input(BlockReader& in, bool is_shared) = 0;
  virtual void write_output(const Ciphertext& value, BlockWriter& out) = 0;
  virtual Value read_output(BlockReader& in, OutputLevel level) = 0;
};

}  // namespace engine
