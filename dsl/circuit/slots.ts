/** Which slots a value occupies. That follows from the lengths of lists and from rotations, never from values. */

import { argumentOf, arityOf, type Circuit, Op, operandOf } from "./circuit.ts";

/** `length` slots from `start`, around the row. Every slot outside it holds one and the same value. */
export interface Window {
  start: number;
  length: number;
}

export function powerOfTwoFrom(least: number): number {
  let power = 1;
  while (power < least) power *= 2;
  return power;
}

/** The result lies in [0, size). */
export function wrap(index: number, size: number): number {
  return ((index % size) + size) % size;
}

/** The shortest window that covers both. */
export function hull(a: Window, b: Window, rowLength: number): Window {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const fromA = Math.max(a.length, wrap(b.start - a.start, rowLength) + b.length);
  const fromB = Math.max(b.length, wrap(a.start - b.start, rowLength) + a.length);
  return { start: fromA <= fromB ? a.start : b.start, length: Math.min(fromA, fromB, rowLength) };
}

/** With a word size, rotation wraps within the list, as it does on T2's TFHE back end. */
export function rotatesWithinList(circuit: Circuit): boolean {
  return circuit.meaning.kind === "word";
}

export interface SlotLayout {
  /** These are the windows, by node. */
  starts: Int32Array;
  lengths: Int32Array;
  /** The sums whose operand is known to be zero in every slot that they leave out, so that they need no mask. */
  wholeSums: Set<number>;
  /**
   * The smallest power of two such that a row of that many slots prints the same as the whole row. Slot i then
   * lives in slot i mod period. It is 1 for a program that uses no slots.
   */
  period: number;
  /** Past so many slots, a node holds only zeros or copies of those. */
  extentOf(node: number): number;
}

/** Whether every slot outside a node's window is zero, whatever the inputs are. */
function isPaddedWithZeros(circuit: Circuit, node: number, padded: Uint8Array): boolean {
  const [op, a, b] = [circuit.ops[node], padded[operandOf(circuit, node, 0)], padded[operandOf(circuit, node, 1)]];
  if (op === Op.constant) return !circuit.constants[argumentOf(circuit, node)];
  if (op === Op.multiply || op === Op.and) return a + b > 0;
  if (op === Op.add || op === Op.subtract || op === Op.xor) return a + b === 2;
  return a === 1 && (op === Op.negate || op === Op.convert || (op >= Op.shiftLeft && op <= Op.rotate));
}

export function slotLayout(circuit: Circuit, leastPeriod = 1): SlotLayout {
  const { ops, rowLength } = circuit;
  const [starts, lengths] = [new Int32Array(ops.length), new Int32Array(ops.length)];
  const windowOf = (node: number): Window => ({ start: starts[node], length: lengths[node] });
  let widest = leastPeriod;
  const padded = new Uint8Array(ops.length);
  const sums: number[] = [];
  for (let node = 0; node < ops.length; node++) {
    const given = ops[node] === Op.input ? circuit.inputs : ops[node] === Op.list ? circuit.lists : undefined;
    const input = given?.[argumentOf(circuit, node)];
    // An empty list is all zeros, which no window is needed to say.
    let window = { start: 0, length: Array.isArray(input) ? input.length : 0 };
    for (let i = 0; i < arityOf(ops[node]); i++)
      window = hull(window, windowOf(operandOf(circuit, node, i)), rowLength);
    padded[node] = Number(Array.isArray(input) || isPaddedWithZeros(circuit, node, padded));
    if (ops[node] === Op.sumSlots) {
      if (window.length > 0)
        widest = Math.max(widest, hull(window, { start: 0, length: argumentOf(circuit, node) }, rowLength).length);
      sums.push(node);
      continue;
    }
    const moves = ops[node] === Op.rotate && !rotatesWithinList(circuit);
    starts[node] = wrap(window.start - (moves ? argumentOf(circuit, node) : 0), rowLength);
    lengths[node] = window.length;
    widest = Math.max(widest, window.length);
  }
  for (const print of circuit.prints) {
    if (!("node" in print) || print.slot !== undefined || lengths[print.node] === 0) continue;
    widest = Math.max(widest, hull(windowOf(print.node), { start: 0, length: print.count }, rowLength).length);
  }
  const period = powerOfTwoFrom(widest);
  const wholeSums = sums.filter((node) => {
    const [operand, count] = [operandOf(circuit, node, 0), argumentOf(circuit, node)];
    return count === period || (padded[operand] && starts[operand] + lengths[operand] <= count);
  });
  const extentOf = (node: number): number =>
    lengths[node] === 0 ? 1 : Math.min(padded[node] ? starts[node] + lengths[node] : period, period);
  return { starts, lengths, period, wholeSums: new Set(wholeSums), extentOf };
}
