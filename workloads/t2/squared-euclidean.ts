import { listed, sum } from "../catalogue/numbers.ts";
import { binary, integerAndReal, size, type Workload } from "../catalogue/workload.ts";
import source from "./squared-euclidean.t2?raw";

type Given = { v: number[]; u: number[] };

export const squaredEuclidean: Workload<Given> = {
  id: "squared-euclidean",
  suite: "t2",
  title: "Squared Euclidean distance",
  description: "A sum of squared differences, written with one ciphertext for each entry.",
  class: "arithmetic",
  secret: "Both points",
  public: "Their length",
  departures: [],
  variants: [
    ...integerAndReal(source, {
      small: size("length 64", { N: 64, MOST: 15 }),
      server: size("length 256", { N: 256, MOST: 255 }),
    }),
    binary(source, {
      small: size("length 4, entries up to 3", { N: 4, MOST: 3 }),
      server: size("length 256, wrapping in 8 bits", { N: 256, MOST: 255 }, { options: { wordSize: 8 } }),
    }),
  ],
  reference: ({ v, u }) => [sum(v.map((entry, i) => (entry - u[i]) ** 2))],
  known: [{ inputs: { v: [0, 0], u: [3, 4] }, values: [25] }],
  answers: ([square]) => [["Distance", listed([Math.sqrt(square)])]],
};
