import { byArithmetic } from "../catalogue/numbers.ts";
import { binary, size, type Workload } from "../catalogue/workload.ts";
import source from "./binary-pir.t2?raw";

type Given = { database: number[]; query: number };

export const binaryPir: Workload<Given> = {
  id: "binary-pir",
  suite: "t2",
  title: "Private retrieval, on bits",
  description: "Compares an encrypted index with every position, and keeps the one entry that matches.",
  class: "bitwise",
  secret: "The database and the index",
  public: "The number of entries",
  departures: [],
  variants: [
    binary(source, {
      small: size("8 entries of 5 bits", { ENTRIES: 8, W: 5 }),
      server: size("32 entries of 5 bits", { ENTRIES: 32, W: 5 }),
    }),
  ],
  reference: ({ database, query }) => [database[query]],
  oblivious: ({ database, query }) => [
    database.reduce((found, entry, i) => found ^ byArithmetic(i === query, entry, 0), 0),
  ],
  known: [{ inputs: { database: [3, 1, 4, 1, 5, 9, 2, 6], query: 5 }, values: [9] }],
};
