/** A sum that only a larger sum reads is not worked out. It passes its addends on, through changes of type too. */

import { constantAt, countUses, Op, operandsOf } from "../../../circuit/circuit.ts";
import { conversionShift } from "../../../clear/integers.ts";
import type { WordFormat } from "../../../clear/node-intervals.ts";
import type { Interval } from "../../../common/meaning.ts";
import type { Lowering } from "../../../plan/lowering.ts";
import { signedDigits } from "../heap.ts";
import { isShift, isSum } from "../narrow-words.ts";

/** Gives the ends of an operation's range, as they would be if nothing wrapped. */
function exactEnds(op: Op, [a, b]: Interval<bigint>[]): readonly bigint[] {
  if (op === Op.add) return [a[0] + b[0], a[1] + b[1]];
  if (op === Op.subtract) return [a[0] - b[1], a[1] - b[0]];
  if (op === Op.multiply) return a.flatMap((x) => b.map((y) => x * y));
  return op === Op.negate ? [-a[0], -a[1]] : a;
}

/** By node: whether it waits. It can if it never wraps, or only above the bits that the sums after it have. */
export function waitingAcrossTypes(
  { circuit, layout }: Lowering,
  intervals: readonly Interval<bigint>[],
  widths: Int16Array,
  formatOf: (node: number) => WordFormat,
): Uint8Array {
  const { ops, typeIndices } = circuit;
  const [uses, summed] = [countUses(circuit), new Int32Array(ops.length)];
  const [waits, needed] = [new Uint8Array(ops.length), widths.map(Math.abs)];
  function keepsValue(node: number, operands: number[]): boolean {
    const { width, signed } = formatOf(node);
    if (width >= needed[node]) return true;
    const ranges = operands.map((operand) => intervals[operand]);
    return exactEnds(ops[node], ranges).every((end) => end === BigInt[signed ? "asIntN" : "asUintN"](width, end));
  }
  /** Two rows of 2 bits weigh no more than their sum, so each reader can take them for itself. */
  function isLight(node: number, operands: number[]): boolean {
    const factor = ops[node] === Op.multiply && operands.map((each) => constantAt(circuit, each)).find(Boolean);
    const isSmall = (each: number): boolean => constantAt(circuit, each) !== undefined || Math.abs(widths[each]) <= 2;
    return typeof factor === "bigint" && signedDigits(factor).length <= 2 && operands.every(isSmall);
  }
  for (let node = ops.length - 1; node >= 0; node--) {
    const isCast = ops[node] === Op.convert && conversionShift(circuit, node) === 0;
    if (!isCast && !isSum(ops[node]) && ops[node] !== Op.multiply) continue;
    const operands = operandsOf(circuit, node);
    const isOnlySummed =
      summed[node] === uses[node] && (uses[node] === 1 || isShift(circuit, node) || isLight(node, operands));
    waits[node] = Number(isOnlySummed && keepsValue(node, operands));
    if (!(isCast ? waits[node] : isSum(ops[node]))) continue;
    for (const operand of operands) {
      if (layout.lengths[operand] !== layout.lengths[node]) continue;
      if (!isCast && typeIndices[operand] !== typeIndices[node]) continue;
      summed[operand]++;
      needed[operand] = Math.max(needed[operand], waits[node] ? needed[node] : Math.abs(widths[node]));
    }
  }
  return waits;
}
