import { order } from "../catalogue/sorting.ts";
import { binary, size, type Workload } from "../catalogue/workload.ts";
import source from "./batcher-sort.t2?raw";

type Given = { list: number[] };

export const batcherSort: Workload<Given> = {
  id: "batcher-sort",
  suite: "t2",
  title: "Batcher sort",
  description: "The odd-even merge network: 191 comparators for 32 numbers, where insertion takes 496.",
  class: "bitwise",
  secret: "The numbers and their order",
  public: "How many there are",
  departures: [],
  variants: [
    binary(source, {
      small: size("4 numbers of 4 bits", { N: 4, W: 4 }),
      server: size("32 numbers of 4 bits", { N: 32, W: 4 }),
    }),
  ],
  reference: ({ list }) => list.toSorted((a, b) => a - b),
  oblivious({ list: [...list] }) {
    for (let run = 1; run < list.length; run *= 2) {
      for (let gap = run; gap >= 1; gap /= 2) {
        for (let i = gap % run; i + gap < list.length; i++) {
          const isPaired = ((i - (gap % run)) & gap) === 0 && (i ^ (i + gap)) < 2 * run;
          if (isPaired) order(list, i, i + gap);
        }
      }
    }
    return list;
  },
  known: [],
};
