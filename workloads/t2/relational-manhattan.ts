import { binary, integer, size, type Workload } from "../catalogue/workload.ts";
import { type Given, MANHATTAN, POINTS } from "./manhattan.ts";
import source from "./relational-manhattan.t2?raw";

const SIZES = {
  small: size("length 2, entries up to 7", { N: 2, MOST: 7 }),
  server: size("length 8, 4 bits", { N: 8, MOST: 15 }),
};

export const relationalManhattan: Workload<Given> = {
  id: "relational-manhattan",
  suite: "t2",
  title: "Manhattan distance, by comparison",
  description: "A sum of absolute differences, each chosen by a comparison with zero.",
  class: "relational",
  ...MANHATTAN,
  departures: ["The prime or the word holds the whole sum. T2 uses 23 and 4 bits, and lets it wrap."],
  variants: [binary(source, SIZES), integer(source, SIZES)],
  known: [{ constants: { MOST: 15 }, inputs: POINTS, values: [6] }],
};
