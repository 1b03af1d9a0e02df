import { byArithmetic, byBranch, type Choose } from "../catalogue/numbers.ts";
import { BIT_BACKENDS, binary, INTEGER_BACKENDS, size, type Workload } from "../catalogue/workload.ts";
import source from "./nonlinear-nn.t2?raw";

type Given = { x: number[]; WHOLE: number; FRACTION: number };

function activations({ x }: Given, choose: Choose): number[] {
  return [
    ...x.map((value) => choose(value > 0, value, 0)),
    ...x.map((value) => choose(value > 0, value, 0.01 * value)),
  ];
}

export const nonlinearNn: Workload<Given> = {
  id: "nonlinear-nn",
  suite: "vip",
  title: "Non-linear activations",
  description: "ReLU and leaky ReLU, on fixed-point values in slots.",
  class: "high complexity: linear, relational, selection; shallow",
  secret: "The values and their signs",
  public: "How many there are",
  departures: ["Fixed-point numbers stand in for doubles."],
  variants: [
    binary(
      source,
      {
        small: size("2 values of 12 bits", { N: 2, WHOLE: 3, FRACTION: 9 }),
        server: size("1000 values of 20 bits", { N: 1000, WHOLE: 4, FRACTION: 16 }, { backend: "lattigo-bgv" }),
      },
      [...BIT_BACKENDS, ...INTEGER_BACKENDS],
    ),
  ],
  reference: (given) => activations(given, byBranch),
  oblivious: (given) => activations(given, byArithmetic),
  tolerance: ({ WHOLE, FRACTION }) => (2 + 2 ** (WHOLE - 1)) * 2 ** -FRACTION,
  known: [{ constants: { N: 1, FRACTION: 20 }, inputs: { x: [-2] }, values: [0, -0.02] }],
};
