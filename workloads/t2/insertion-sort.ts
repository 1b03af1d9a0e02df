import { order } from "../catalogue/sorting.ts";
import { binary, size, type Workload } from "../catalogue/workload.ts";
import source from "./insertion-sort.t2?raw";

type Given = { list: number[] };

export const insertionSort: Workload<Given> = {
  id: "insertion-sort",
  suite: "t2",
  title: "Insertion sort",
  description: "A sorting network of n(n − 1)/2 comparators.",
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
  reference({ list }) {
    const sorted: number[] = [];
    for (const value of list) {
      let place = sorted.length;
      for (; place > 0 && sorted[place - 1] > value; place--) sorted[place] = sorted[place - 1];
      sorted[place] = value;
    }
    return sorted;
  },
  oblivious({ list: [...list] }) {
    for (let i = 1; i < list.length; i++) for (let j = i; j > 0; j--) order(list, j - 1, j);
    return list;
  },
  known: [],
};
