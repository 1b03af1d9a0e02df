/** These are everyday problems, each written the plain way, with a table of made-up data beside it. */

import type { Example } from "../index.ts";
import gradient from "./gradient.t2?raw";
import groupBy from "./group-by.t2?raw";
import intersection from "./intersection.t2?raw";
import nearest from "./nearest.t2?raw";
import secondPrice from "./second-price.t2?raw";
import summary from "./summary.t2?raw";

export interface TableExample extends Pick<Example, "title" | "source" | "backend"> {
  /** A table can be large, so the page fetches it only when its example is opened. */
  table(): Promise<{ default: string }>;
}

export const TABLE_EXAMPLES: readonly TableExample[] = [
  {
    title: "Totals by region: 10,000 rows",
    source: groupBy,
    backend: "seal-bfv",
    table: () => import("./group-by.csv?raw"),
  },
  {
    title: "Means and a correlation: 500 rows",
    source: summary,
    backend: "seal-ckks",
    table: () => import("./summary.csv?raw"),
  },
  {
    title: "Second-price auction: 16 bids",
    source: secondPrice,
    backend: "seal-bfv",
    table: () => import("./second-price.csv?raw"),
  },
  {
    title: "Members in common: two lists of 100",
    source: intersection,
    backend: "seal-bfv",
    table: () => import("./intersection.csv?raw"),
  },
  {
    title: "Nearest neighbour: 8 profiles",
    source: nearest,
    backend: "tfhe-shortint",
    table: () => import("./nearest.csv?raw"),
  },
  {
    title: "A step of training: 1,000 rows",
    source: gradient,
    backend: "seal-ckks",
    table: () => import("./gradient.csv?raw"),
  },
];

export async function withTable({ table, ...example }: TableExample): Promise<Example> {
  return { ...example, options: { inputs: (await table()).default } };
}
