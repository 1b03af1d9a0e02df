import { order } from "../catalogue/sorting.ts";
import { binary, size, type Workload } from "../catalogue/workload.ts";
import source from "./bubble-sort.t2?raw";

type Given = { list: number[] };

export const bubbleSort: Workload<Given> = {
  id: "bubble-sort",
  suite: "vip",
  title: "Bubble sort",
  description: "All n − 1 passes over all n − 1 neighbouring pairs, since no pass can be seen to be the last.",
  class: "high complexity: relational, selection",
  secret: "The numbers and their order",
  public: "How many there are",
  departures: [],
  variants: [
    binary(source, {
      small: size("4 integers of 4 bits", { N: 4, W: 4 }),
      server: size("28 integers of 32 bits", { N: 28, W: 32 }),
      published: size(
        "256 integers of 32 bits",
        { N: 256, W: 32 },
        { estimate: { constants: { N: 16 }, times: (255 / 15) ** 2 } },
      ),
    }),
  ],
  reference({ list: [...list] }) {
    for (let hasSwapped = true; hasSwapped; ) {
      hasSwapped = false;
      for (let i = 1; i < list.length; i++) {
        if (list[i] >= list[i - 1]) continue;
        const lower = list[i];
        list[i] = list[i - 1];
        list[i - 1] = lower;
        hasSwapped = true;
      }
    }
    return list;
  },
  oblivious({ list: [...list] }) {
    for (let pass = 1; pass < list.length; pass++) for (let i = 1; i < list.length; i++) order(list, i - 1, i);
    return list;
  },
  known: [],
};
