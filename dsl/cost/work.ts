/** How much of each kind of work a plan is. A time or a memory estimate is these amounts, each times its rate. */

import type { EncryptedBackend } from "../backends.ts";
import { levelOf, stagesOf } from "../levelled/stages.ts";
import { blindRotations } from "../plan/counts.ts";
import { lastReaders } from "../plan/liveness.ts";
import { Opcode, operandAt, operandsAt, type Plan, type Ring, wiresOf } from "../plan/plan.ts";

export const MEASURES = ["keygenMs", "encryptMs", "evaluateMs", "decryptMs", "peakMemoryBytes"] as const;
export type Measure = (typeof MEASURES)[number];
export type Amounts = Record<string, number>;
export type Work = Record<Measure, Amounts>;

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
    for (const value of new Set(operandsAt(plan.operations, index))) {
      if (last[value] === index && !printed.has(value)) live -= sizes[value];
    }
  });
  return peak;
}

function bitWork(plan: Plan, backend: EncryptedBackend): Work {
  const { opcodes } = plan.operations;
  return {
    keygenMs: { fixed: 1 },
    encryptMs: { inputs: opcodes.filter((opcode) => opcode === Opcode.input).length },
    evaluateMs: { bootstraps: opcodes.reduce((sum, opcode) => sum + blindRotations(opcode, backend), 0) },
    decryptMs: { outputs: plan.outputs.flatMap(wiresOf).length },
    peakMemoryBytes: { fixed: 1, held: peakOf(plan, () => ciphertextBytes(backend)) },
  };
}

/** An LWE sample of 64-bit words, under the larger of the scheme's two keys at most. */
function ciphertextBytes(backend: EncryptedBackend): number {
  if (backend.family === "levelled") return 0;
  return 8 * (backend.family === "lookups" ? backend.ringDegree : backend.lweDimension);
}

function levelledWork(plan: Plan, ring: Ring): Work {
  const { header, operations } = plan;
  const stages = stagesOf(operations);
  const primesOf = (value: number): number => ring.levels[levelOf(stages[value])].primes;
  const n = ring.ringDegree;
  const ntt = n * Math.log2(n);
  const all = ring.primes.length + ring.specialPrimes.length;
  const evaluateMs = {
    operations: 0,
    sums: 0,
    constants: 0,
    products: 0,
    conversions: 0,
    keySwitches: 0,
    rescales: 0,
    bootstraps: 0,
  };
  // Bootstrapping has a fixed cost, and keys and rotations that grow with the slots: about so, by measurement.
  const bootstrapping = Number(header.keys.bootstrapping);
  const bootstrapSlots = bootstrapping * Math.log2(header.slots) ** 2;
  let inputs = 0;
  operations.opcodes.forEach((opcode, index) => {
    const k = primesOf(index);
    evaluateMs.operations++;
    if (opcode === Opcode.input) inputs++;
    else if (opcode === Opcode.relinearize || opcode === Opcode.rotate)
      evaluateMs.keySwitches += ntt * (k + 1) * (k + 2);
    else if (opcode === Opcode.rescale) evaluateMs.rescales += ntt * k * (primesOf(operandAt(operations, index)) - k);
    else if (opcode === Opcode.multiplyMask) evaluateMs.keySwitches += 3 * ntt * k;
    else if (opcode === Opcode.addInteger || opcode === Opcode.addReal) evaluateMs.constants += ntt * k;
    else if (opcode === Opcode.bootstrap) evaluateMs.bootstraps++;
    else if (opcode !== Opcode.multiply) evaluateMs.sums += n * k;
    else {
      evaluateMs.products += ntt * k;
      // BFV multiplies in a larger base, and converting between bases is quadratic.
      if (header.scheme === "bfv") evaluateMs.conversions += n * k * k;
    }
  });
  const printed = plan.outputs.flatMap(wiresOf).map(primesOf);
  // A key-switching key is two polynomials over all primes, for each prime.
  const keyRows = (Number(header.keys.relinearization) + header.keys.rotations.length) * ring.primes.length * all;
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
    evaluateMs: { ...evaluateMs, bootstrapSlots: evaluateMs.bootstraps * bootstrapSlots },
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
  return plan.header.ring ? levelledWork(plan, plan.header.ring) : bitWork(plan, backend);
}
