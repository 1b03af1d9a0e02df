/** Whether to pack a scalar program into slots, which the cost model decides. */

import { Op } from "../../circuit/circuit.ts";
import { slotLayout } from "../../circuit/slots.ts";
import { estimateRun, totalMs } from "../../cost/estimate.ts";
import { chargedBytes, KEY_SHARE, sendingMs } from "../../cost/traffic.ts";
import { remembering } from "../../passes/optimise/optimise.ts";
import { type Packing, pack } from "../../passes/pack/pack.ts";
import { largest } from "../../plan/counts.ts";
import { Opcode } from "../../plan/plan.ts";
import type { Estimate } from "../../schemas/report.ts";
import { needsBits } from "./lower/integers.ts";
import type { Job, LevelledPlan } from "./staging.ts";
import { COSTING } from "./work.ts";

/** Half of ring degree 4096. No smaller ring has room for a prime with slots and a key switch. */
const FIRST_CAPACITY = 2048;

/** The reference machine's, on one thread, so that every choice is the same everywhere. */
function referenceCost({ plan }: LevelledPlan): Estimate {
  return estimateRun(plan, COSTING, { runtime: "native" });
}

/** Gives the time of a run, or where traffic counts, the time that one request is charged. */
export function timeOf({ network, backend }: Job, planned: LevelledPlan): number {
  const estimate = referenceCost(planned);
  if (network === undefined) return totalMs(estimate);
  const bytes = chargedBytes(planned.plan, backend, largest(planned.circuit.owners ?? []));
  return totalMs({ ...estimate, keygenMs: KEY_SHARE * estimate.keygenMs }) + sendingMs(bytes, network);
}

/** Unless traffic counts, a gain must be less evaluation, which the keys and the larger ciphertexts do not eat up. */
export function isGain(job: Job, packed: LevelledPlan, other: LevelledPlan): boolean {
  const evaluatesLess = job.network !== undefined || referenceCost(packed).evaluateMs < referenceCost(other).evaluateMs;
  return evaluatesLess && timeOf(job, packed) < timeOf(job, other);
}

/** Bits, and programs with slots, stay as they are, and give undefined. */
export function packedJob(job: Job, packing: Packing, leastSlots = 1): Job | undefined {
  const { lowering, ranges } = job;
  const { circuit, inspects } = lowering;
  const isArithmetic = circuit.meaning.kind !== "word" && circuit.types.length === 1 && !circuit.ops.some(needsBits);
  const isScalar =
    !circuit.inputs.some(Array.isArray) &&
    !circuit.ops.some((op) => op === Op.rotate || op === Op.sumSlots || op === Op.list);
  const packed = isArithmetic && isScalar && pack({ circuit, ranges }, packing, leastSlots);
  if (!packed) return undefined;
  const vectors = remembering("pack", circuit, packed.circuit, inspects);
  const layout = slotLayout(vectors, leastSlots);
  return { ...job, packing, ranges: packed.ranges, lowering: { ...lowering, circuit: vectors, layout } };
}

/** `plan` gives undefined for a packed job that has no sound plan. */
export function planPacked(job: Job, plan: (packed: Job) => LevelledPlan | undefined): LevelledPlan | undefined {
  const at = (capacity: number, foldsAll: boolean): LevelledPlan | undefined => {
    const packed = packedJob(job, { capacity, foldsAll });
    return packed && plan(packed);
  };
  const better = (best: LevelledPlan, other: LevelledPlan | undefined): LevelledPlan =>
    other && isGain(job, other, best) ? other : best;

  function folding(foldsAll: boolean): LevelledPlan | undefined {
    const first = at(job.pinned.ringDegree ? job.pinned.ringDegree / 2 : FIRST_CAPACITY, foldsAll);
    if (!first) return undefined;
    const room = first.plan.header.ring.ringDegree / 2;
    const isFull = first.plan.header.slots === FIRST_CAPACITY && room > FIRST_CAPACITY;
    return better(first, isFull ? at(room, foldsAll) : undefined);
  }

  const usual = folding(false);
  const inputs = usual?.plan.operations.opcodes.filter((opcode) => opcode === Opcode.input).length;
  if (job.network === undefined || inputs === 1) return usual;
  return usual ? better(usual, folding(true)) : folding(true);
}
