import { byArithmetic } from "./numbers.ts";

/** This is one comparator of a sorting network, with no branch. */
export function order(list: number[], low: number, high: number): void {
  const [a, b] = [list[low], list[high]];
  list[low] = byArithmetic(b < a, b, a);
  list[high] = a + b - list[low];
}
