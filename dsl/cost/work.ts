/** How much of each kind of work a plan is. A time or a memory estimate is these amounts, each times its rate. */

import { countInputs } from "../plan/counts.ts";
import { lastReaders } from "../plan/liveness.ts";
import {
  ciphertextBytesOf,
  isLevelled,
  Opcode,
  operandsAt,
  outputWires,
  type Plan,
  type PlanHeader,
} from "../plan/plan.ts";

export const ESTIMATED = ["keygenMs", "encryptMs", "evaluateMs", "decryptMs", "peakMemoryBytes"] as const;
export type Estimated = (typeof ESTIMATED)[number];
export type Amounts = Record<string, number>;
export type Work = Record<Estimated, Amounts>;

/** Inputs that take more than this in an engine are not all put there before the evaluation. */
const MOST_EARLY_BYTES = 2 ** 29;

/** Tells whether each input of a plan goes to the engine only just before the first operation that reads it. */
export function takesInputsLate({ header, operations }: Plan): boolean {
  if (!isLevelled(header)) return false;
  return countInputs(operations) * ciphertextBytesOf(header.ring) > MOST_EARLY_BYTES;
}

/** The most that is alive at once, when a value is freed at its last use. */
export function peakOf(plan: Plan, sizeOf: (index: number) => number): number {
  const { opcodes, resultStarts } = plan.operations;
  const last = lastReaders(plan.operations);
  const sizes = new Float64Array(last.length);
  opcodes.forEach((_, index) => {
    sizes.fill(sizeOf(index), resultStarts[index], resultStarts[index + 1]);
  });
  const printed = outputWires(plan);
  const inputs = resultStarts.filter((_, index) => opcodes[index] === Opcode.input);
  const late = new Set(takesInputsLate(plan) ? inputs.filter((value) => last[value] >= 0 && !printed.has(value)) : []);
  let live = inputs.reduce((sum, value) => sum + (late.has(value) ? 0 : sizes[value]), 0);
  let peak = live;
  opcodes.forEach((opcode, index) => {
    if (opcode !== Opcode.input) live += sizeOf(index) * (resultStarts[index + 1] - resultStarts[index]);
    const operands = operandsAt(plan.operations, index);
    for (const value of operands) if (late.delete(value)) live += sizes[value];
    peak = Math.max(peak, live);
    for (const value of operands) {
      if (last[value] !== index || printed.has(value)) continue;
      live -= sizes[value];
      sizes[value] = 0;
    }
  });
  return peak;
}

/** It tells `add` the work of evaluating the operation at `index`. */
export type Tally = (index: number, add: (kind: string, amount: number) => void) => void;

/** A family says what work its plans are. */
export interface Costing<Header extends PlanHeader = PlanHeader> {
  evaluationWork(plan: Plan<Header>): Tally;
  otherWork(plan: Plan<Header>): Omit<Work, "evaluateMs">;
}

export function workOf(plan: Plan, costing: Costing): Work {
  const [tally, evaluateMs] = [costing.evaluationWork(plan), {} as Amounts];
  const add = (kind: string, amount: number): void => {
    evaluateMs[kind] = (evaluateMs[kind] ?? 0) + amount;
  };
  for (let index = 0; index < plan.operations.opcodes.length; index++) tally(index, add);
  return { evaluateMs, ...costing.otherWork(plan) };
}
