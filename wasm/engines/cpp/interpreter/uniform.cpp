#include "interpreter/uniform.h"

#include <random>

namespace engine {
namespace {

inline void quarter_round(uint32_t& a, uint32_t& b, uint32_t& c, uint32_t& d) {
  d = std::rotl(d ^ (a += b), 16);
  b = std::rotl(b ^ (c += d), 12);
  d = std::rotl(d ^ (a += b), 8);
  b = std::rotl(b ^ (c += d), 7);
}

}  // namespace

UniformStream::UniformStream(const Seed& seed) : state_{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574} {
  std::memcpy(&state_[4], seed.data(), seed.size());
}

UniformStream::Seed UniformStream::fresh_seed() {
  // Without this name the device may be the processor's own generator. In a module it is `crypto.getRandomValues`.
  std::random_device system("/dev/urandom");
  std::array<uint32_t, kSeedBytes / 4> words;
  for (uint32_t& each : words) each = system();
  return std::bit_cast<Seed>(words);
}

UniformStream UniformStream::write_seed(BlockWriter& out) {
  const Seed seed = fresh_seed();
  out.block(seed, seed.size(), 256);
  return UniformStream(seed);
}

UniformStream UniformStream::read_seed(BlockReader& in) {
  Seed seed;
  in.block(seed, seed.size(), 256);
  return UniformStream(seed);
}

void UniformStream::refill() {
  std::array<uint32_t, 16> x = state_;
  for (int round = 0; round < 20; round += 2) {
    for (int i = 0; i < 4; i++) quarter_round(x[i], x[4 + i], x[8 + i], x[12 + i]);
    for (int i = 0; i < 4; i++) quarter_round(x[i], x[4 + (i + 1) % 4], x[8 + (i + 2) % 4], x[12 + (i + 3) % 4]);
  }
  for (size_t i = 0; i < x.size(); i++) words_[i] = x[i] + state_[i];
  // This counter lasts for 256 GiB, and the largest key draws half of one.
  state_[12]++;
  used_ = 0;
}

}  // namespace engine
