/** A table of 8 bits often tells few of its rows and columns apart, as a test for a range does. It is then three lookups. */

import type { Bits, TableBit } from "./bits.ts";
import { type Closed, digitWidth } from "./cuts.ts";
import { affine } from "./network.ts";
import { listOf } from "./tables.ts";

interface Classes {
  /** By row or column: its class. Equal ones have the same. */
  of: number[];
  /** By class: its first member. */
  firsts: number[];
}

function classesOf(lines: bigint[][]): Classes {
  const keys = lines.map(String);
  const distinct = [...new Set(keys)];
  return { of: keys.map((key) => distinct.indexOf(key)), firsts: distinct.map((key) => keys.indexOf(key)) };
}

/** Gives a small entry by the classes of the low and the high bits of its index, if one index holds both classes. */
export function entryByClasses(
  bits: Bits,
  index: Closed,
  entries: readonly bigint[],
  width: number,
): TableBit[] | undefined {
  const { network, indexBits } = bits;
  if (index.length > 2 * indexBits) return undefined;
  const cut = Math.max(index.length - indexBits, digitWidth([index], 0, index.length, indexBits));
  const [columns, rows] = [2 ** cut, 2 ** (index.length - cut)];
  const at = (row: number, column: number): bigint => entries[row * columns + column];
  const low = classesOf(listOf(columns, (column) => listOf(rows, (row) => at(row, column))));
  const high = classesOf(listOf(rows, (row) => listOf(columns, (column) => at(row, column))));
  const stride = low.firsts.length;
  if (stride * high.firsts.length > network.limits.capacity) return undefined;
  const column = network.lookUp(bits.digit(index.slice(0, cut)), (value) => low.of[value]);
  const row = network.lookUp(bits.digit(index.slice(cut)), (value) => high.of[value]);
  return bits.of(network.quietSum([column, affine(row, stride, 0)]), width, (both) =>
    Number(at(high.firsts[Math.floor(both / stride)], low.firsts[both % stride])),
  );
}
