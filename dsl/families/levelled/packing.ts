/** Whether to pack a scalar program into slots, which the cost model decides. */

import { Op } from "../../circuit/circuit.ts";
import { slotLayout } from "../../circuit/slots.ts";
import { estimateRun, totalMs } from "../../cost/estimate.ts";
import { remembering } from "../../passes/optimise/optimise.ts";
import { pack } from "../../passes/pack/pack.ts";
import type { Estimate } from "../../schemas/report.ts";
import { needsBits } from "./lower/integers.ts";
import type { Job, LevelledPlan } from "./search.ts";
import { COSTING } from "./work.ts";

/** Half of ring degree 4096. No smaller ring has room for a prime with slots and a key switch. */
const FIRST_CAPACITY = 2048;

/** The reference machine's, on one thread, so that every choice is the same everywhere. */
export function referenceCost({ plan }: LevelledPlan): Estimate {
  return estimateRun(plan, COSTING, { runtime: "native" });
}

/** A gain is less evaluation, which the keys and the larger ciphertexts do not eat up. */
export function isGain(packed: LevelledPlan, other: LevelledPlan): boolean {
  const [ours, theirs] = [packed, other].map(referenceCost);
  return ours.evaluateMs < theirs.evaluateMs && totalMs(ours) < totalMs(theirs);
}

/** `plan` gives undefined for a packed job that has no sound plan. Bits, and programs with slots, stay as they are. */
export function planPacked(job: Job, plan: (packed: Job) => LevelledPlan | undefined): LevelledPlan | undefined {
  const { lowering, ranges, pinned } = job;
  const { circuit, inspects } = lowering;
  const isArithmetic = circuit.meaning.kind !== "word" && circuit.types.length === 1 && !circuit.ops.some(needsBits);
  const isScalar =
    !circuit.inputs.some(Array.isArray) && !circuit.ops.some((op) => op === Op.rotate || op === Op.sumSlots);
  if (!isArithmetic || !isScalar) return undefined;

  function at(capacity: number): LevelledPlan | undefined {
    const packed = pack({ circuit, ranges }, capacity);
    if (!packed) return undefined;
    const vectors = remembering("pack", circuit, packed.circuit, inspects);
    return plan({
      ...job,
      ranges: packed.ranges,
      lowering: { ...lowering, circuit: vectors, layout: slotLayout(vectors) },
    });
  }

  const first = at(pinned.ringDegree ? pinned.ringDegree / 2 : FIRST_CAPACITY);
  if (!first) return undefined;
  const room = first.plan.header.ring.ringDegree / 2;
  const fuller = first.plan.header.slots === FIRST_CAPACITY && room > FIRST_CAPACITY ? at(room) : undefined;
  return fuller && isGain(fuller, first) ? fuller : first;
}
