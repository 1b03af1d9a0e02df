import { dot } from "../catalogue/numbers.ts";
import { integerAndReal, size, type Workload } from "../catalogue/workload.ts";
import source from "./dot-product.t2?raw";

type Given = { a: number[]; b: number[] };

const COUNTING = [1, 2, 3, 4, 5, 6, 7, 8];

export const dotProduct: Workload<Given> = {
  id: "dot-product",
  suite: "vip",
  title: "Dot product",
  description: "The inner product of two packed vectors.",
  class: "low complexity: linear, deep",
  secret: "Both vectors",
  public: "Their length",
  departures: ["The paper gives no size, so 4096 is ours."],
  variants: integerAndReal(source, { small: size("length 8", { N: 8 }), server: size("length 4096", { N: 4096 }) }),
  reference: ({ a, b }) => [dot(a, b)],
  known: [{ inputs: { a: COUNTING, b: COUNTING }, values: [204] }],
};
