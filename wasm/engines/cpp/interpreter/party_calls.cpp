// The calls between parties that do not trust each other. Each one that takes a key first discards those that the
// engine has, so that two sets never fill the memory together.
#include "interpreter/checks.h"
#include "interpreter/interpreter.h"

namespace engine {
namespace {

constexpr uint64_t kMostReplyBytes = 0xFFFFFF00;

// Puts what `write` packs into a reply, after its length.
template <typename Write>
void write_blocks(Writer& out, Write write) {
  out.u32(0);
  std::string& bytes = out.buffer();
  const size_t start = bytes.size();
  BlockWriter blocks(bytes);
  write(blocks);
  require_that(bytes.size() <= kMostReplyBytes, "the ciphertexts take more than the 4 GiB that a reply can hold");
  const auto length = static_cast<uint32_t>(bytes.size() - start);
  std::memcpy(bytes.data() + start - sizeof length, &length, sizeof length);
}

// Returns what `read` makes of the bytes, which it must use up.
template <typename Read>
auto read_blocks(std::string_view bytes, Read read) {
  BlockReader blocks(bytes);
  auto made = read(blocks);
  blocks.require_left(0);
  return made;
}

}  // namespace

Exchange& Interpreter::exchange() {
  Context& context = require(context_, "parameters");
  require_that(!parameters_.bootstraps || has_gates(parameters_.scheme), "a plan that bootstraps CKKS is not private");
  if (!exchange_) exchange_ = context.open_exchange();
  return *exchange_;
}

KeyOwner& Interpreter::owner() {
  exchange();
  return require(owner_, "secret key that it made or read for other parties");
}

void Interpreter::discard_keys() {
  parties_ = {};
  owner_.reset();
  public_sender_.reset();
}

void Interpreter::adopt(const Ternary& secret) {
  discard_keys();
  owner_ = exchange().owner_of(secret);
  parties_.client = owner_->client();
}

void Interpreter::new_secret(Writer& out) {
  Ternary secret(exchange().secret_length());
  UniformStream::secret().fill(secret, secret.size(), 3);
  adopt(secret);
  write_blocks(out, [&](BlockWriter& blocks) { blocks.block(secret, secret.size(), 3); });
}

void Interpreter::read_secret(Reader& in) {
  adopt(read_blocks(in.last_bytes(), [&](BlockReader& blocks) {
    Ternary secret(exchange().secret_length());
    blocks.block(secret, secret.size(), 3);
    return secret;
  }));
}

void Interpreter::write_evaluation_keys(Writer& out) {
  KeyOwner& maker = owner();
  const uint64_t size = exchange().evaluation_key_bytes();
  require_that(size <= kMostReplyBytes - 8, "the evaluation keys take more than the 4 GiB that a reply can hold");
  out.buffer().reserve(out.buffer().size() + sizeof(uint32_t) + size);
  write_blocks(out, [&](BlockWriter& blocks) { maker.write_evaluation_keys(blocks); });
}

void Interpreter::read_evaluation_keys(Reader& in) {
  BlockReader blocks(in.last_bytes());
  blocks.require_left(exchange().evaluation_key_bytes());
  discard_keys();
  parties_.evaluator = exchange().read_evaluation_keys(blocks);
}

void Interpreter::write_public_key(Writer& out) {
  write_blocks(out, [&](BlockWriter& blocks) { owner().write_public_key(blocks); });
}

void Interpreter::read_public_key(Reader& in) {
  auto sender = read_blocks(in.last_bytes(), [&](BlockReader& blocks) { return exchange().read_public_key(blocks); });
  discard_keys();
  public_sender_ = std::move(sender);
}

void Interpreter::write_inputs(Reader& in, Writer& out) {
  Sender& sender = public_sender_ ? *public_sender_ : owner();
  for (uint32_t count = in.u32(); count > 0; count--) {
    const Slots slots{in.list<int64_t>(), in.list<double>()};
    check_plaintext(parameters_, slots);
    write_blocks(out, [&](BlockWriter& blocks) { sender.write_input(slots, blocks); });
  }
}

void Interpreter::read_inputs(Reader& in) {
  Exchange& formats = exchange();
  for (uint32_t count = in.u32(); count > 0; count--) {
    const uint32_t id = in.u32();
    const bool is_shared = in.u32() != 0;
    values_[id] = read_blocks(in.bytes(), [&](BlockReader& blocks) { return formats.read_input(blocks, is_shared); });
  }
}

void Interpreter::write_outputs(Reader& in, Writer& out) {
  Exchange& formats = exchange();
  for (const uint32_t reference : in.list<uint32_t>()) {
    write_blocks(out, [&](BlockWriter& blocks) { formats.write_output(*use(values_, reference), blocks); });
  }
}

void Interpreter::decrypt_outputs(Reader& in, Writer& out) {
  owner();
  const OutputLevel level{in.u32(), in.number<double>()};
  check_output_level(parameters_, level.primes, level.scale);
  for (uint32_t count = in.u32(); count > 0; count--) {
    const auto read = [&](BlockReader& blocks) { return exchange().read_output(blocks, level); };
    const Slots slots = require(parties_.client, "secret key").decrypt(*read_blocks(in.bytes(), read));
    out.list(slots.integers);
    out.list(slots.reals);
  }
}

}  // namespace engine
