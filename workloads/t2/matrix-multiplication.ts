import { dot, times } from "../catalogue/numbers.ts";
import { binary, integerAndReal, size, type Workload } from "../catalogue/workload.ts";
import source from "./matrix-multiplication.t2?raw";

type Given = { a: number[][]; b: number[][] };

export const matrixMultiplication: Workload<Given> = {
  id: "matrix-multiplication",
  suite: "t2",
  title: "Matrix multiplication",
  description: "The schoolbook product of two encrypted square matrices.",
  class: "arithmetic",
  secret: "Both matrices",
  public: "Their order",
  departures: [],
  variants: [
    ...integerAndReal(source, {
      small: size("order 4", { N: 4, MOST: 15 }),
      server: size("order 16", { N: 16, MOST: 255 }),
    }),
    binary(source, {
      small: size("order 2, entries up to 3", { N: 2, MOST: 3 }),
      server: size("order 8, wrapping in 8 bits", { N: 8, MOST: 255 }, { options: { wordSize: 8 } }),
      published: size(
        "order 16, wrapping in 8 bits",
        { N: 16, MOST: 255 },
        {
          options: { wordSize: 8 },
          estimate: { constants: { N: 4 }, times: 64 },
        },
      ),
    }),
  ],
  reference({ a, b }) {
    const columns = times(b[0].length, (j) => b.map((row) => row[j]));
    return a.flatMap((row) => columns.map((column) => dot(row, column)));
  },
  known: [
    {
      inputs: {
        a: [
          [1, 2],
          [3, 4],
        ],
        b: [
          [1, 0],
          [0, 1],
        ],
      },
      values: [1, 2, 3, 4],
    },
  ],
};
