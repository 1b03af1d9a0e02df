import type { Meaning, Scalar } from "../meaning.ts";
import type { Span } from "../problem.ts";

/** Word-level operations, each applied slot by slot. They are ordered by their number of operands. */
export enum Op {
  /** Its argument is an index into `inputs`. */
  input,
  /** Public. Its argument is an index into `constants`. */
  constant,
  negate,
  complement,
  /** The argument of a shift is its amount. */
  shiftLeft,
  shiftRight,
  shiftRightLogical,
  /** Its argument is the slot that moves to slot 0. */
  rotate,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  and,
  or,
  xor,
  equal,
  notEqual,
  less,
  lessOrEqual,
  select,
}

export function arityOf(op: Op): number {
  if (op <= Op.constant) return 0;
  if (op <= Op.rotate) return 1;
  return op === Op.select ? 3 : 2;
}

export function isComparison(op: Op): boolean {
  return op >= Op.equal && op <= Op.lessOrEqual;
}

/** Node 0 is the constant zero, which unassigned variables and `new` elements hold. */
export const ZERO_NODE = 0;

/** One value for every slot, or a list that zeros follow. */
export type Input = Scalar | Scalar[];

export type Print = { span: Span; count: number } & ({ node: number } | { plain: Scalar });

/** A point between two statements: how many nodes and prints come before it. */
export interface Moment {
  nodes: number;
  prints: number;
}

/** From a `tstart()` to a `tstop()`. */
export interface Region {
  span: Span;
  from: Moment;
  to: Moment;
}

/** A program with its public control flow gone. A node is an index, and its operands come before it. */
export interface Circuit {
  meaning: Meaning;
  /** The first mention of an encrypted type, if there is one. */
  encryptedAt: Span | undefined;
  ops: Uint8Array;
  /** Three a node: its operands, then its argument if it has one. */
  fields: Int32Array;
  /** Two a node: its start and end in the source. */
  spans: Int32Array;
  constants: Scalar[];
  /** Opaque: only the cleartext run and the client read the values. The lengths of lists are public. */
  inputs: Input[];
  prints: Print[];
  regions: Region[];
  /** The number of slots over which rotation wraps, unless the program has a word size. */
  rowLength: number;
}

export function operandOf(circuit: Circuit, node: number, position: number): number {
  return circuit.fields[3 * node + position];
}

export function operandsOf(circuit: Circuit, node: number): number[] {
  const operands: number[] = [];
  for (let i = 0; i < arityOf(circuit.ops[node]); i++) operands.push(operandOf(circuit, node, i));
  return operands;
}

export function argumentOf(circuit: Circuit, node: number): number {
  return operandOf(circuit, node, arityOf(circuit.ops[node]));
}

export function spanOf(circuit: Circuit, node: number): Span {
  return { start: circuit.spans[2 * node], end: circuit.spans[2 * node + 1] };
}
