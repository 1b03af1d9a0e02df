import type { Options } from "#dsl";
import { sum } from "../catalogue/numbers.ts";
import { binary, integer, size, type Workload } from "../catalogue/workload.ts";
import source from "./hamming.t2?raw";

type Given = { v: number[]; u: number[] };

const sizesWith = (options: Options): Parameters<typeof binary>[1] => ({
  small: size("length 4, 4 bits", { N: 4 }, { options }),
  server: size("length 8, 4 bits", { N: 8 }, { options }),
});

export const hamming: Workload<Given> = {
  id: "hamming",
  suite: "t2",
  title: "Hamming distance, by comparison",
  description: "Counts the places where two lists differ.",
  class: "relational",
  secret: "Both lists",
  public: "Their length",
  departures: [],
  variants: [binary(source, sizesWith({ wordSize: 4 })), integer(source, sizesWith({ modulus: 17 }))],
  reference: ({ v, u }) => [sum(v.map((entry, i) => Number(entry !== u[i])))],
  known: [{ constants: { MOST: 255 }, inputs: { v: "karolin", u: "kathrin" }, values: [3] }],
};
