import { listed } from "../catalogue/numbers.ts";
import { binary, integerAndReal, size, type Workload } from "../catalogue/workload.ts";
import source from "./batched-pir.t2?raw";

type Given = { database: number[]; query: number[] };

export const batchedPir: Workload<Given> = {
  id: "batched-pir",
  suite: "t2",
  title: "Batched private retrieval",
  description: "Fetches one entry of a packed database with a single slotwise product.",
  class: "arithmetic",
  secret: "The database, and which entry is wanted",
  public: "The number of entries",
  departures: [],
  variants: [
    ...integerAndReal(source, { small: size("256 entries", { ENTRIES: 256 }) }),
    binary(source, {
      small: size("4 entries", { ENTRIES: 4 }),
      server: size("256 entries of 5 bits", { ENTRIES: 256 }, { options: { wordSize: 5 } }),
    }),
  ],
  reference: ({ database, query }) => database.map((entry, slot) => entry * query[slot]),
  known: [{ constants: { ENTRIES: 4 }, inputs: { database: [9, 8, 7, 6] }, values: [0, 0, 0, 6] }],
  answers: (values, { query }) => [[`Entry ${query.indexOf(1)}`, listed([values[query.indexOf(1)]], 5)]],
};
