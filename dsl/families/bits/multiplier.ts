import { FALSE, TRUE } from "../../plan/plan.ts";
import { add, type Goal, type Word } from "./adders.ts";
import type { Gates } from "./gates.ts";

/** Does one round of Dadda's tree, which adds just enough bits to leave no column taller than `height`. */
function shorten(gates: Gates, columns: number[][], height: number): void {
  let carries: number[] = [];
  for (const column of columns) {
    const made = carries;
    carries = [];
    while (column.length + made.length > height) {
      const excess = column.length + made.length - height;
      const take = (): number => column.shift() ?? made.shift() ?? FALSE;
      const { sum, carry } = gates.fullAdd(take(), take(), excess > 1 ? take() : FALSE);
      made.push(sum);
      carries.push(carry);
    }
    column.push(...made);
  }
}

/**
 * The low `width` bits of the product. A sign bit has a negative weight, and −x = ~x − 1 turns its partial products
 * into ordinary ones and one constant (Baugh and Wooley).
 */
export function multiply(gates: Gates, goal: Goal, a: Word, b: Word, width: number, signed: boolean): Word {
  const isSign = (word: Word, i: number): boolean => signed && i === word.length - 1 && word.length < width;
  let offset = 0n;
  const columns = Array.from({ length: width }, (_, weight) =>
    a.slice(0, weight + 1).flatMap((bit, i) => {
      if (weight - i >= b.length) return [];
      const product = gates.and(bit, b[weight - i]);
      if (isSign(a, i) === isSign(b, weight - i)) return product === FALSE ? [] : [product];
      offset -= 1n << BigInt(weight);
      return [gates.not(product)];
    }),
  );
  // The public ones add up to a single constant.
  columns.forEach((column, weight) => {
    offset += BigInt(column.filter((bit) => bit === TRUE).length) << BigInt(weight);
    columns[weight] = column.filter((bit) => bit >= 0);
    if ((offset >> BigInt(weight)) & 1n) columns[weight].push(TRUE);
  });
  const heights = [2];
  while (heights[0] < a.length) heights.unshift(Math.floor(heights[0] * 1.5));
  for (const height of heights) shorten(gates, columns, height);
  const [first, second] = [0, 1].map((row) => columns.map((column) => column[row] ?? FALSE));
  return add(gates, goal, first, second).bits;
}
