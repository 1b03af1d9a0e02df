import { sum } from "../catalogue/numbers.ts";
import { integerAndReal, size, type Workload } from "../catalogue/workload.ts";
import source from "./hamming-distance.t2?raw";

type Given = { a: number[]; b: number[] };

export const hammingDistance: Workload<Given> = {
  id: "hamming-distance",
  suite: "vip",
  title: "Hamming distance, in slots",
  description: "Counts the differing bits of two packed strings, with one product and a sum by rotations.",
  class: "low complexity: linear, deep",
  secret: "Both strings",
  public: "Their length",
  departures: ["The paper describes it with AND, and means XOR.", "The paper gives no size, so 4096 is ours."],
  variants: integerAndReal(source, { small: size("64 bits", { N: 64 }), server: size("4096 bits", { N: 4096 }) }),
  reference: ({ a, b }) => [sum(a.map((bit, i) => (bit - b[i]) ** 2))],
  known: [{ constants: { N: 7 }, inputs: { a: [1, 0, 1, 1, 1, 0, 1], b: [1, 0, 0, 1, 0, 0, 1] }, values: [2] }],
};
