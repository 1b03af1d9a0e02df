import { times } from "../catalogue/numbers.ts";
import { BIT_BACKENDS, binary, INTEGER_BACKENDS, size, type Workload } from "../catalogue/workload.ts";
import source from "./mersenne.t2?raw";

type Given = { OUTPUTS: number; seed: number };

export const mersenne: Workload<Given> = {
  id: "mersenne",
  suite: "vip",
  title: "Mersenne Twister",
  description: "Draws numbers from MT19937 with an encrypted state.",
  class: "low complexity: linear, Boolean, deep",
  secret: "The seed, the state and the numbers drawn",
  public: "How many are drawn",
  departures: ["Below the published size, the client expands the seed into the state, and encrypts that."],
  variants: [
    binary(
      source,
      {
        small: size("2 numbers from an encrypted state", { OUTPUTS: 2 }),
        server: size("1000 numbers from an encrypted state", { OUTPUTS: 1000 }),
        published: size(
          "1000 numbers from an encrypted seed",
          { OUTPUTS: 1000, ENCRYPTS_SEED: 1 },
          {
            backend: "tfhe-shortint",
            estimate: { constants: {}, times: 1 },
          },
        ),
      },
      [...INTEGER_BACKENDS, ...BIT_BACKENDS],
    ),
  ],
  reference({ OUTPUTS, seed }) {
    const state = new Uint32Array(624);
    for (let [i, s] = [0, seed]; i < 2 * 624; i++, s = Math.imul(69069, s) + 1)
      state[i >> 1] |= (s >>> 16) << (i % 2 ? 0 : 16);
    return times(OUTPUTS, (k) => {
      const y = (state[k % 624] & 0x80000000) | (state[(k + 1) % 624] & 0x7fffffff);
      let z = state[(k + 397) % 624] ^ (y >>> 1) ^ (-(y & 1) & 0x9908b0df);
      state[k % 624] = z;
      z ^= z >>> 11;
      z ^= (z << 7) & 0x9d2c5680;
      z ^= (z << 15) & 0xefc60000;
      return (z ^ (z >>> 18)) >>> 0;
    });
  },
  known: [0, 1].map((ENCRYPTS_SEED) => ({
    constants: { OUTPUTS: 3, ENCRYPTS_SEED },
    values: [4179544424, 615236124, 4165290828],
  })),
  draw: (random) => ({ seed: random.between(0, 1e6) }),
};
