import { byArithmetic, listed } from "../catalogue/numbers.ts";
import { binary, size, type Workload } from "../catalogue/workload.ts";
import source from "./nr-solver.t2?raw";

type Given = { a: number[]; STEPS: number; FRACTION: number };

const TOLERANCE = 1e-5;

export const nrSolver: Workload<Given> = {
  id: "nr-solver",
  suite: "vip",
  title: "Newton–Raphson solver",
  description: "Square roots by a fixed number of Newton steps, each with an encrypted division.",
  class: "high complexity: linear, division, relational, selection",
  secret: "The radicands, the roots, and when each converged",
  public: "The number of steps",
  departures: [
    "The radicands are encrypted. The original leaves them public.",
    "Fixed-point numbers stand in for doubles. So a step is the mean of x and a/x, and x freezes when those two are within two last bits.",
  ],
  variants: [
    binary(source, {
      small: size("1 radicand up to 7, 2 steps, 7 bits", { N: 1, STEPS: 2, WHOLE: 4, FRACTION: 3 }),
      server: size("3 radicands up to 16,000, 12 steps, 23 bits", {
        N: 3,
        STEPS: 12,
        WHOLE: 15,
        FRACTION: 8,
        LEAST: 3000,
        MOST: 16_000,
      }),
      published: size(
        "50 radicands up to 3 × 10⁸, 20 steps, 53 bits",
        { N: 50, STEPS: 20, WHOLE: 30, FRACTION: 23, LEAST: 3e3, MOST: 3e8 },
        {
          estimate: { constants: { N: 2 }, times: 25 },
        },
      ),
    }),
  ],
  reference: ({ a, STEPS }) =>
    a.flatMap((radicand) => {
      let x = 1;
      for (let step = 0; step < STEPS; step++) {
        if (Math.abs(x * x - radicand) <= TOLERANCE) return [x, 1];
        x -= (x * x - radicand) / (2 * x);
      }
      return [x, 0];
    }),
  oblivious: ({ a, STEPS }) =>
    a.flatMap((radicand) => {
      let [x, isClose] = [1, false];
      for (let step = 0; step < STEPS; step++) {
        isClose = Math.abs(x * x - radicand) <= TOLERANCE;
        x = byArithmetic(isClose, x, x - (x * x - radicand) / (2 * x));
      }
      return [x, Number(isClose)];
    }),
  tolerance: ({ FRACTION }) => 2 * 2 ** -FRACTION,
  known: [1.5, 1.416667, 1.414216].map((x, step) => ({
    constants: { STEPS: step + 1, FRACTION: 24, LEAST: 2 },
    inputs: { a: [2] },
    values: [x, 0],
    within: 1e-6,
  })),
  answers: (values, { a }) => a.slice(0, 4).map((radicand, i) => [`√${listed([radicand])}`, listed([values[2 * i]])]),
};
