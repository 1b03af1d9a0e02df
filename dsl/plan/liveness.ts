import { type Operations, operandsAt, valueCount } from "./plan.ts";

/** By value: the last operation that reads it, or −1. */
export function lastReaders(operations: Operations): Int32Array {
  const last = new Int32Array(valueCount(operations)).fill(-1);
  for (let index = 0; index < operations.opcodes.length; index++) {
    for (const value of operandsAt(operations, index)) last[value] = index;
  }
  return last;
}
