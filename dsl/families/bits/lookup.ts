/** A lookup as the passes see it: one blind rotation, which gives each table's entry at constant + Σ weight·operand. */

import type { PlanBuilder } from "../../plan/builder.ts";
import { DIGIT_VALUES } from "../../plan/interpret.ts";
import { Opcode, type Operations } from "../../plan/plan.ts";

/** The parameter set's failure probability holds while the weights of independent operands have a 2-norm of 5. */
export const LARGEST_SQUARED_NORM = 25;

export interface Lookup {
  operands: number[];
  weights: number[];
  constant: number;
  tables: number[][];
}

/** Gives the size of each table, when one rotation serves this many. */
export function entriesOf(tables: number): number {
  return Math.floor(DIGIT_VALUES / tables);
}

export function squaredNorm(weights: readonly number[]): number {
  return weights.reduce((sum, weight) => sum + weight * weight, 0);
}

export function lookupOf(operands: number[], all: number[]): Lookup {
  const [count, first] = [all[operands.length + 1], operands.length + 2];
  const tables: number[][] = [];
  for (let at = first; at < all.length; at += entriesOf(count)) tables.push(all.slice(at, at + entriesOf(count)));
  return { operands, constant: all[0], weights: all.slice(1, operands.length + 1), tables };
}

/** Returns the first table's value. The others follow it. */
export function emitLookup(builder: PlanBuilder, { operands, weights, constant, tables }: Lookup): number {
  const args = [constant, ...weights, tables.length];
  for (const table of tables) for (let at = 0; at < entriesOf(tables.length); at++) args.push(table[at] ?? 0);
  return builder.emit(Opcode.lookup, operands, args, tables.length);
}

/** The least and the most that a lookup's index can be. */
export function reachOf(
  { operands, weights, constant }: Omit<Lookup, "tables">,
  mostOf: (value: number) => number,
): number[] {
  const reach = [constant, constant];
  weights.forEach((weight, i) => {
    reach[Number(weight > 0)] += weight * mostOf(operands[i]);
  });
  return reach;
}

/** By value: the most that it can be. Anything but a lookup's result is a bit. */
export function largestValues(operations: Operations): Uint8Array {
  const { opcodes, resultStarts, argumentStarts } = operations;
  const most = new Uint8Array(resultStarts[opcodes.length]).fill(1);
  opcodes.forEach((opcode, index) => {
    if (opcode !== Opcode.lookup) return;
    const count = resultStarts[index + 1] - resultStarts[index];
    const [size, first] = [entriesOf(count), argumentStarts[index + 1] - count * entriesOf(count)];
    for (let at = 0; at < count * size; at++) {
      const value = resultStarts[index] + Math.floor(at / size);
      most[value] = Math.max(most[value], operations.arguments[first + at]);
    }
  });
  return most;
}
