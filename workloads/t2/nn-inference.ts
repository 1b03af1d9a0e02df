import { dot } from "../catalogue/numbers.ts";
import { asReal, binary, integer, real, size, type Workload } from "../catalogue/workload.ts";
import source from "./nn-inference.t2?raw";

type Given = { x: number[]; w1: number[][]; b1: number[]; w2: number[][]; b2: number[] };

const FULL = { INPUTS: 784, HIDDEN: 150, OUTPUTS: 10 };
const SIZES = {
  small: size("16 → 4 → 2", { INPUTS: 16, HIDDEN: 4, OUTPUTS: 2 }),
  server: size("784 → 150 → 10", FULL),
};

export const nnInference: Workload<Given> = {
  id: "nn-inference",
  suite: "t2",
  title: "Neural network inference",
  description: "Two dense layers with public weights, and squaring as the activation.",
  class: "arithmetic",
  secret: "The input vector and the scores",
  public: "The weights and the biases",
  departures: [
    "Each neuron has its own weights, and values are bounded so that nothing wraps. T2's neurons share one vector.",
  ],
  variants: [
    integer(source, SIZES),
    // The scores can cancel from millions down to zero, and the precision holds for every input in range.
    real(asReal(source), { ...SIZES, server: { ...SIZES.server, options: { params: { precision: 12 } } } }),
    binary(source, {
      small: size("2 → 2 → 1", { INPUTS: 2, HIDDEN: 2, OUTPUTS: 1 }),
      server: size("784 → 25 → 10", { ...FULL, HIDDEN: 25 }),
      published: size("784 → 150 → 10, in 16 bits", FULL, {
        options: { wordSize: 16 },
        estimate: { constants: { HIDDEN: 10 }, times: 15 },
      }),
    }),
  ],
  reference({ x, w1, b1, w2, b2 }) {
    const hidden = w1.map((weights, i) => (dot(weights, x) + b1[i]) ** 2);
    return w2.map((weights, i) => dot(weights, hidden) + b2[i]);
  },
  known: [],
  answers: (scores) => [["Highest score", `output ${scores.indexOf(Math.max(...scores))}`]],
};
