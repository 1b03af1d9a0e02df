import { binary, size, type Workload } from "../catalogue/workload.ts";
import source from "./binary-manhattan.t2?raw";
import { type Given, MANHATTAN, POINTS } from "./manhattan.ts";

export const binaryManhattan: Workload<Given> = {
  id: "binary-manhattan",
  suite: "t2",
  title: "Manhattan distance, on bits",
  description: "A sum of absolute differences, where each one's top bit selects its negation.",
  class: "bitwise",
  ...MANHATTAN,
  departures: ["The entries stay below 8 and the sum has 8 bits, so that neither wraps."],
  variants: [
    binary(source, {
      small: size("length 4, 4 bits", { N: 4, W: 4 }),
      server: size("length 8, 4 bits", { N: 8, W: 4 }),
    }),
  ],
  known: [{ constants: { W: 5, MOST: 15 }, inputs: POINTS, values: [6] }],
};
