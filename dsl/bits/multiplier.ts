import { FALSE } from "../plan/plan.ts";
import { add, fullAdder, type Goal, type Word } from "./adders.ts";
import type { Gates } from "./gates.ts";

/** One round of Dadda's tree: adds just enough bits within each column to leave none taller than `height`. */
function shorten(gates: Gates, columns: number[][], height: number): void {
  let carries: number[] = [];
  for (const column of columns) {
    const made = carries;
    carries = [];
    while (column.length + made.length > height) {
      const excess = column.length + made.length - height;
      const take = (): number => column.shift() ?? made.shift() ?? FALSE;
      const { sum, carry } = fullAdder(gates, take(), take(), excess > 1 ? take() : FALSE);
      made.push(sum);
      carries.push(carry);
    }
    column.push(...made);
  }
}

/** The low half of the product, which is the same for signed and unsigned words. */
export function multiply(gates: Gates, goal: Goal, a: Word, b: Word): Word {
  const columns = a.map((_, weight) =>
    a
      .slice(0, weight + 1)
      .map((bit, i) => gates.and(bit, b[weight - i]))
      .filter((bit) => bit !== FALSE),
  );
  const heights = [2];
  while (heights[0] < a.length) heights.unshift(Math.floor(heights[0] * 1.5));
  for (const height of heights) shorten(gates, columns, height);
  const [first, second] = [0, 1].map((row) => columns.map((column) => column[row] ?? FALSE));
  return add(gates, goal, first, second).bits;
}
