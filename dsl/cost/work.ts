/** How much of each kind of work a plan is. A time or a memory estimate is these amounts, each times its rate. */

import { lastReaders } from "../plan/liveness.ts";
import { Opcode, operandsAt, type Plan, type PlanHeader, wiresOf } from "../plan/plan.ts";

export const ESTIMATED = ["keygenMs", "encryptMs", "evaluateMs", "decryptMs", "peakMemoryBytes"] as const;
export type Estimated = (typeof ESTIMATED)[number];
export type Amounts = Record<string, number>;
export type Work = Record<Estimated, Amounts>;

/** The most that is alive at once, when inputs are all encrypted first and a value is freed at its last use. */
export function peakOf(plan: Plan, sizeOf: (index: number) => number): number {
  const { opcodes, resultStarts } = plan.operations;
  const last = lastReaders(plan.operations);
  const sizes = new Float64Array(last.length);
  opcodes.forEach((_, index) => {
    sizes.fill(sizeOf(index), resultStarts[index], resultStarts[index + 1]);
  });
  const printed = new Set(plan.outputs.flatMap(wiresOf));
  let live = opcodes.reduce((sum, opcode, index) => sum + (opcode === Opcode.input ? sizeOf(index) : 0), 0);
  let peak = live;
  opcodes.forEach((opcode, index) => {
    if (opcode !== Opcode.input) live += sizeOf(index) * (resultStarts[index + 1] - resultStarts[index]);
    peak = Math.max(peak, live);
    for (const value of operandsAt(plan.operations, index)) {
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
