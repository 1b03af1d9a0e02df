import { listed, sum } from "../catalogue/numbers.ts";
import { binary, integerAndReal, size, type Workload } from "../catalogue/workload.ts";
import source from "./chi-squared.t2?raw";

type Given = { n: number[] };

export const chiSquared: Workload<Given> = {
  id: "chi-squared",
  suite: "t2",
  title: "Chi-squared test",
  description: "The Hardy–Weinberg statistic of genome studies, from three counts. The client does the one division.",
  class: "arithmetic",
  secret: "The three counts",
  public: "The largest that a count can be",
  departures: ["The formulas are those of T2's programs. The paper misprints two of them."],
  variants: [
    ...integerAndReal(source, { small: size("one triple of counts up to 15", { MOST: 15 }) }),
    binary(source, {
      small: size("one triple of counts up to 3", { MOST: 3 }),
      server: size("one triple, wrapping in 8 bits", { MOST: 255 }, { options: { wordSize: 8 } }),
    }),
  ],
  reference: ({ n: [n0, n1, n2] }) => [
    (4 * n0 * n2 - n1 ** 2) ** 2,
    2 * (2 * n0 + n1) ** 2,
    (2 * n0 + n1) * (2 * n2 + n1),
    2 * (2 * n2 + n1) ** 2,
  ],
  known: [{ inputs: { n: [2, 7, 9] }, values: [529, 242, 275, 1250] }],
  answers: ([alpha, ...betas], { n }) => [
    ["χ²", listed([(alpha * sum(betas.map((beta) => 1 / beta))) / (2 * sum(n))])],
  ],
};
