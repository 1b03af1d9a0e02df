import { byArithmetic, sum } from "../catalogue/numbers.ts";
import type { Workload } from "../catalogue/workload.ts";

export type Given = { v: number[]; u: number[] };

/** T2 computes this distance in two ways. */
export const MANHATTAN: Pick<Workload<Given>, "secret" | "public" | "reference" | "oblivious"> = {
  secret: "Both points",
  public: "Their length",
  reference: ({ v, u }) => [sum(v.map((entry, i) => Math.abs(entry - u[i])))],
  oblivious: ({ v, u }) => [sum(v.map((entry, i) => byArithmetic(entry < u[i], u[i] - entry, entry - u[i])))],
};

export const POINTS = { v: [10, 15, 3, 8], u: [11, 13, 3, 11] };
