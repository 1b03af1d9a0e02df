/** A lookup is one blind rotation, which gives each of its tables' entries at constant + Σ weight·operand. */

import { DIGIT_VALUES } from "../../plan/interpret.ts";

/** A parameter set and a machine allow this much. The lowering keeps within it, and the finished plan is checked. */
export interface LookupLimits {
  /** An index can take this many values. It is a power of two, and at least 8. */
  capacity: number;
  /** The set's failure probability holds while the squares of the weights of independent operands add up to this. */
  squaredNorm: number;
  /** Whether one rotation can give several tables, each with its share of the capacity. On a GPU it cannot. */
  sharesRotations: boolean;
}

export const DEFAULT_LIMITS: LookupLimits = { capacity: DIGIT_VALUES, squaredNorm: 25, sharesRotations: true };

/** Gives how many entries a plan stores for each table, when one rotation serves this many. */
export function entriesOf(tables: number, { capacity }: LookupLimits): number {
  return Math.floor(Math.max(capacity, DIGIT_VALUES) / tables);
}
