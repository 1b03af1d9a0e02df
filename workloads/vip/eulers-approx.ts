import { listed } from "../catalogue/numbers.ts";
import { real, size, type Workload } from "../catalogue/workload.ts";
import source from "./eulers-approx.t2?raw";

type Given = { N: number; factor: number };

export const eulersApprox: Workload<Given> = {
  id: "eulers-approx",
  suite: "vip",
  title: "Euler's number",
  description: "Multiplies by an encrypted 1 + 1/n, n times over.",
  class: "low complexity: linear, deep",
  secret: "The factor and the running product",
  public: "The number of steps",
  departures: ["The optimiser turns the chain into squarings.", "The published size is past the limit of nodes."],
  variants: [
    real(source, {
      small: size("100 steps", { N: 100 }),
      server: size("1 million steps", { N: 1e6 }),
      // The depth grows from 20 to 24, and the work on one ring with about its cube.
      published: size("10 million steps", { N: 1e7 }, { estimate: { constants: { N: 1e6 }, times: (24 / 20) ** 3 } }),
    }),
  ],
  reference({ N, factor }) {
    let e = 1;
    for (let i = 0; i < N; i++) e *= factor;
    return [e];
  },
  known: [
    { constants: { N: 4 }, values: [2.44140625] },
    { constants: { N: 100 }, values: [2.704814], within: 1e-6 },
  ],
  draw: (random, { N }) => ({ factor: 1 + random.fraction() / N }),
  answers: ([e]) => [["Short of e by", listed([Math.E - e], 2)]],
};
