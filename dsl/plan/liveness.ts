import { type Body, type Operations, operandsAt, valueCount, wiresOf } from "./plan.ts";

/** By value: the last operation that reads it, or −1. */
export function lastReaders(operations: Operations): Int32Array {
  const last = new Int32Array(valueCount(operations)).fill(-1);
  for (let index = 0; index < operations.opcodes.length; index++) {
    for (const value of operandsAt(operations, index)) last[value] = index;
  }
  return last;
}

/** By value: how many operations and prints read it. */
export function readerCounts({ operations, outputs }: Body): Int32Array {
  const counts = new Int32Array(valueCount(operations));
  for (const values of [operations.operands, ...outputs.map(wiresOf)]) for (const value of values) counts[value]++;
  return counts;
}
