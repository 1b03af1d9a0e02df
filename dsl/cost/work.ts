/** How much of each kind of work a plan is. A time or a memory estimate is these amounts, each times its rate. */

import type { EncryptedBackend } from "../backends/backends.ts";
import { keyRowsOf, keySwitchWork } from "../families/levelled/parameters/digits.ts";
import { levelOf, stagesOf } from "../families/levelled/stages.ts";
import { blindRotations } from "../plan/counts.ts";
import { lastReaders } from "../plan/liveness.ts";
import { Opcode, operandAt, operandsAt, type Plan, type Ring, wiresOf } from "../plan/plan.ts";

export const ESTIMATED = ["keygenMs", "encryptMs", "evaluateMs", "decryptMs", "peakMemoryBytes"] as const;
export type Estimated = (typeof ESTIMATED)[number];
export type Amounts = Record<string, number>;
export type Work = Record<Estimated, Amounts>;

/** The most that is alive at once, when inputs are all encrypted first and a value is freed at its last use. */
function peakOf(plan: Plan, sizeOf: (index: number) => number): number {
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

type Tally = (index: number, add: (kind: string, amount: number) => void) => void;

function primesBy({ operations }: Plan, ring: Ring): (value: number) => number {
  const stages = stagesOf(operations);
  return (value) => ring.levels[levelOf(stages[value])].primes;
}

/** Bootstrapping has a fixed cost, and keys and rotations that grow with the slots: about so, by measurement. */
function bootstrapSlotsOf({ header }: Plan): number {
  return Number(header.keys.bootstrapping) * Math.log2(header.slots) ** 2;
}

/** Tells the work of evaluating one operation. */
export function evaluationWork(plan: Plan, backend: EncryptedBackend): Tally {
  const [{ operations }, { ring, scheme }] = [plan, plan.header];
  if (!ring) return (index, add) => add("bootstraps", blindRotations(operations.opcodes[index], backend));
  const [primesOf, n] = [primesBy(plan, ring), ring.ringDegree];
  const ntt = n * Math.log2(n);
  return (index, add) => {
    const k = primesOf(index);
    add("operations", 1);
    switch (operations.opcodes[index] as Opcode) {
      case Opcode.input:
        return;
      case Opcode.relinearize:
      case Opcode.rotate:
        return add("keySwitches", ntt * keySwitchWork(ring, k));
      case Opcode.rescale:
        return add("rescales", ntt * k * (primesOf(operandAt(operations, index)) - k));
      case Opcode.multiplySlots:
      case Opcode.multiplyMask:
        return add("keySwitches", ntt * (scheme === "bfv" ? 4 * k + 1 : k + 2));
      case Opcode.addSlots:
        return add("keySwitches", ntt * (k + 1));
      case Opcode.addInteger:
      case Opcode.addReal:
        return add("constants", ntt * k);
      case Opcode.bootstrap:
        add("bootstrapSlots", bootstrapSlotsOf(plan));
        return add("bootstraps", 1);
      case Opcode.multiply:
        // BFV multiplies in a larger base, and converting between bases is quadratic.
        if (scheme === "bfv") add("conversions", n * k * k);
        return add("products", ntt * k);
      default:
        return add("sums", n * k);
    }
  };
}

type Surrounding = Omit<Work, "evaluateMs">;

function bitWork(plan: Plan, backend: EncryptedBackend): Surrounding {
  const { opcodes } = plan.operations;
  return {
    keygenMs: { fixed: 1 },
    encryptMs: { inputs: opcodes.filter((opcode) => opcode === Opcode.input).length },
    decryptMs: { outputs: plan.outputs.flatMap(wiresOf).length },
    peakMemoryBytes: { fixed: 1, held: peakOf(plan, () => ciphertextBytes(backend)) },
  };
}

/** An LWE sample of 64-bit words, under the larger of the scheme's two keys at most. */
function ciphertextBytes(backend: EncryptedBackend): number {
  if (backend.family === "levelled") return 0;
  return 8 * (backend.family === "lookups" ? backend.ringDegree : backend.lweDimension);
}

function levelledWork(plan: Plan, ring: Ring): Surrounding {
  const { header, operations } = plan;
  const [primesOf, n] = [primesBy(plan, ring), ring.ringDegree];
  const ntt = n * Math.log2(n);
  const all = ring.primes.length + ring.specialPrimes.length;
  const [bootstrapping, bootstrapSlots] = [Number(header.keys.bootstrapping), bootstrapSlotsOf(plan)];
  const inputs = operations.opcodes.filter((opcode) => opcode === Opcode.input).length;
  const printed = [...new Set(plan.outputs.flatMap(wiresOf))].map(primesOf);
  const keyRows = (Number(header.keys.relinearization) + header.keys.rotations.length) * keyRowsOf(ring);
  const held =
    16 *
    n *
    (keyRows + peakOf(plan, (index) => primesOf(index) * (operations.opcodes[index] === Opcode.multiply ? 1.5 : 1)));
  return {
    keygenMs: {
      fixed: 1,
      tables: ntt * all,
      levelTables: ntt * all * all,
      keys: ntt * keyRows,
      bootstrapping,
      bootstrapSlots,
    },
    encryptMs: { inputs: inputs * ntt * all },
    decryptMs: {
      outputs: printed.reduce((sum, k) => sum + ntt * k, 0),
      conversions: printed.reduce((sum, k) => sum + n * k * k, 0),
    },
    peakMemoryBytes: {
      fixed: 1,
      tables: 8 * n * all,
      levelTables: 8 * n * all * all,
      held,
      bootstrapping,
      bootstrapSlots,
    },
  };
}

export function workOf(plan: Plan, backend: EncryptedBackend): Work {
  const [tally, evaluateMs] = [evaluationWork(plan, backend), {} as Amounts];
  const add = (kind: string, amount: number): void => {
    evaluateMs[kind] = (evaluateMs[kind] ?? 0) + amount;
  };
  for (let index = 0; index < plan.operations.opcodes.length; index++) tally(index, add);
  return { evaluateMs, ...(plan.header.ring ? levelledWork(plan, plan.header.ring) : bitWork(plan, backend)) };
}
