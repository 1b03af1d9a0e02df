/**
 * A plan on residues can still do some of its work on bits. The client splits those inputs, gates compare them, and the
 * answer is a residue that is 0 or 1 like any other. `age >= 65` then has depth 3, and the count needs no adders.
 */

import {
  arityOf,
  type Circuit,
  dependents,
  isComparison,
  Op,
  operandOf,
  operandsOf,
} from "../../../circuit/circuit.ts";
import { flagsOf } from "../../../circuit/flags.ts";
import type { Interval } from "../../../common/meaning.ts";
import { degreeOf, MOST_DEGREE } from "./narrow-comparisons.ts";

/** The highest degree at which a comparison is a polynomial. Past it, bits are compared. */
export interface Split {
  /** For what the client can split, and what is selected from that. */
  ofInputs: number;
  /** For what would take adders first. */
  ofSums: number;
}

export const SPLITS: Split[] = [
  { ofInputs: 1, ofSums: MOST_DEGREE },
  { ofInputs: MOST_DEGREE, ofSums: MOST_DEGREE },
  { ofInputs: 1, ofSums: 256 },
];

const BITWISE = [Op.and, Op.or, Op.xor];
const DIVIDING = [Op.shiftRight, Op.shiftRightLogical, Op.divide, Op.remainder];

/** Tells whether a node looks at a number's bits, which no polynomial modulo a prime can. A flag is its own bit. */
export function needsBits(circuit: Circuit, node: number): boolean {
  const op = circuit.ops[node];
  if (!BITWISE.includes(op)) return DIVIDING.includes(op);
  return operandsOf(circuit, node).some((operand) => !flagsOf(circuit)[operand]);
}

export function anyNeedsBits(circuit: Circuit): boolean {
  return circuit.ops.some((_, node) => needsBits(circuit, node));
}

/** By node: whether it is worked out on bits. All that such a node reads is too. */
export function nodesOnBits(circuit: Circuit, intervals: Interval<bigint>[], { ofInputs, ofSums }: Split): Uint8Array {
  const { ops } = circuit;
  const flags = flagsOf(circuit);
  const isSecret = (node: number): boolean => ops[node] !== Op.constant && ops[node] !== Op.list;
  const takesAdders = (node: number): boolean =>
    ops[node] >= Op.add && ops[node] <= Op.multiply && !flags[node] && operandsOf(circuit, node).every(isSecret);
  const isSummed = dependents(circuit, (node) => takesAdders(node) || ops[node] === Op.sumSlots);
  const marks = new Uint8Array(ops.length);
  for (let node = ops.length - 1; node >= 0; node--) {
    const most =
      isComparison(ops[node]) && operandsOf(circuit, node).some((each) => isSummed[each]) ? ofSums : ofInputs;
    const isWide = isComparison(ops[node]) && degreeOf(circuit, node, intervals) > most;
    if (isWide || needsBits(circuit, node)) marks[node] = 1;
    for (let i = 0; marks[node] && i < arityOf(ops[node]); i++) marks[operandOf(circuit, node, i)] = 1;
  }
  return marks;
}
