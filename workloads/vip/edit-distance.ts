import { byArithmetic, byBranch, type Choose, times } from "../catalogue/numbers.ts";
import { binary, size, type Workload } from "../catalogue/workload.ts";
import source from "./edit-distance.t2?raw";

type Given = { first: number[][]; second: number[][] };

function distance(a: number[], b: number[], choose: Choose): number {
  const least = (x: number, y: number): number => choose(x < y, x, y);
  let above = times(b.length + 1, (j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++)
      row.push(least(least(above[j + 1], row[j]) + 1, above[j] + choose(a[i] === b[j], 0, 1)));
    above = row;
  }
  return above[b.length];
}

const GENES = { LENGTH: 8, W: 4 };
const TEXT = { LETTER_BITS: 8, W: 4 };

export const editDistance: Workload<Given> = {
  id: "edit-distance",
  suite: "vip",
  title: "Edit distance",
  description: "Levenshtein's distance between pairs of DNA strings, by dynamic programming.",
  class: "high complexity: linear, relational, selection",
  secret: "The strings and their distances",
  public: "Their lengths",
  departures: ["A letter has 2 bits and a distance 4, where the original has 8 and 32."],
  variants: [
    binary(source, {
      small: size("1 pair of 3 letters", { PAIRS: 1, LENGTH: 3, W: 3 }),
      server: size("32 pairs of 8 letters", { ...GENES, PAIRS: 32 }),
      published: size(
        "25,000 pairs of 8 letters",
        { ...GENES, PAIRS: 25_000 },
        { estimate: { constants: { PAIRS: 10 }, times: 2500 } },
      ),
    }),
  ],
  reference: ({ first, second }) => first.map((a, i) => distance(a, second[i], byBranch)),
  oblivious: ({ first, second }) => first.map((a, i) => distance(a, second[i], byArithmetic)),
  known: [
    { constants: TEXT, inputs: { first: ["kitten"], second: ["sitting"] }, values: [3] },
    { constants: TEXT, inputs: { first: ["TTAAGCAA"], second: ["CCTTGCCT"] }, values: [6] },
  ],
  answers: (distances) => [
    ["Closest pair", `number ${distances.indexOf(Math.min(...distances))}, at distance ${Math.min(...distances)}`],
  ],
};
