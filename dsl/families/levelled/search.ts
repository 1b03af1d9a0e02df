/** Plans a circuit under one encoding, on the smallest ring that holds it. */

import type { Bootstrapping, LevelledBackend } from "../../backends/backends.ts";
import type { Circuit } from "../../circuit/circuit.ts";
import type { Ranges } from "../../clear/ranges.ts";
import { hullOf } from "../../common/meaning.ts";
import { unsupported } from "../../common/problem.ts";
import type { Packing } from "../../passes/pack/pack.ts";
import { depthsBy, largest } from "../../plan/counts.ts";
import type { Goal } from "../../plan/goal.ts";
import type { Lowering } from "../../plan/lowering.ts";
import { applyPasses } from "../../plan/passes.ts";
import { type Body, type LevelledHeader, PLAN_FORMAT, type Plan } from "../../plan/plan.ts";
import { type Pinned, RING_DEGREES } from "../../schemas/request.ts";
import { type Encoder, firstList } from "./encodings.ts";
import { isHopeless, NO_BOOTSTRAPPING, refuseImprecise, refuseTooDeep } from "./faults.ts";
import { bfvModel } from "./noise/bfv.ts";
import { bgvModel } from "./noise/bgv.ts";
import { ckksModel } from "./noise/ckks.ts";
import { magnitudesOf } from "./noise/ckks-bounds.ts";
import type { NoiseModel, Prediction } from "./noise/model.ts";
import { chainForBootstrapping, LARGEST_RESCALED_MODULUS, modulusBitsOf } from "./parameters/chain.ts";
import { type Fit, largestFit, leastBits, pinnedFit, predictOn, smallestFit, type Task } from "./parameters/fit.ts";
import { withHybridKeys } from "./parameters/hybrid.ts";
import { largestModulusBits } from "./parameters/security.ts";
import { FINISHING, KEY_SWITCHING, RESCALING } from "./passes/index.ts";
import { withSmallReply } from "./reply.ts";
import { type Basis, fitOn, keysOf, type Sharing, type Style } from "./sharing.ts";
import { levelOf, requireWellFormed, stagesOf } from "./stages.ts";
import { withSwitching } from "./switching.ts";
import { COUNTING } from "./work.ts";

export interface Job {
  lowering: Lowering;
  ranges: Ranges;
  /** Only a program on reals has one. */
  goal: Goal | undefined;
  backend: LevelledBackend;
  pinned: Pinned;
  /** Where the library has it in this runtime. */
  bootstrapping: Bootstrapping | undefined;
  /** It is true at `--opt 2`. */
  packs: boolean;
  /** The circuit has been packed in this way. */
  packing?: Packing;
  /** Where traffic counts, this is the link's speed in Mbit/s. */
  network: number | undefined;
  /** Only a room has this. */
  sharing: Sharing | undefined;
}

export interface LevelledPlan {
  /** The one whose nodes the plan serves. */
  circuit: Circuit;
  plan: Plan<LevelledHeader>;
  prediction: Prediction;
  style: Style;
  /** Only a room's plan has one. */
  basis?: Basis;
}

/** A plan that is complete but for its ring. */
interface Staged {
  body: Body;
  /** The same, with each product relinearised at once. */
  eager: Body;
  stages: Int32Array;
  depth: number;
}

function staged({ backend, lowering }: Job, eager: Body): Staged {
  const body = applyPasses(eager, lowering, FINISHING);
  const stages = stagesOf(body.operations);
  requireWellFormed(body, stages, backend.scheme);
  // In CKKS, multiplying by a fraction takes a level too.
  const depth =
    backend.scheme === "ckks" ? levelOf(largest(stages) + 1) : largest(depthsBy(body.operations, COUNTING.deepens));
  return { body, eager, stages, depth };
}

function withKeySwitches({ lowering }: Job, encoder: Encoder, plainModulus: bigint): Body {
  return applyPasses(encoder.lower(plainModulus), lowering, KEY_SWITCHING);
}

function stage(job: Job, encoder: Encoder, plainModulus: bigint): Staged {
  const { scheme } = job.backend;
  const body = withKeySwitches(job, encoder, plainModulus);
  const rescales = scheme !== "bfv" && plainModulus <= LARGEST_RESCALED_MODULUS;
  return staged(job, applyPasses(body, { ...job.lowering, isReal: scheme === "ckks" }, rescales ? RESCALING : []));
}

function modelOf({ backend, ranges, goal, bootstrapping, lowering }: Job, { encoding }: Encoder): NoiseModel {
  if (encoding.kind !== "real") return backend.scheme === "bgv" ? bgvModel : bfvModel;
  return ckksModel({
    ranges,
    goal: goal as Goal,
    packedFrom: lowering.circuit.packedFrom,
    bootstrapPrecisionBits:
      bootstrapping && bootstrapping.precisionBits - bootstrapping.bitsLost * Math.log2(lowering.layout.period),
  });
}

function taskAt(
  job: Job,
  encoder: Encoder,
  { body, stages, depth }: Staged,
  ringDegree: number,
  plainModulus: bigint,
): Task {
  const { pinned, lowering, backend, network, sharing } = job;
  return {
    setting: {
      body,
      stages,
      slots: lowering.layout.period,
      ringDegree,
      plainModulus,
      traits: backend.traits,
      isPrivate: lowering.isPrivate,
    },
    others: sharing?.others?.map((other) => other.taskAt(ringDegree, plainModulus)) ?? [],
    sparesLevel: sharing?.sparesLevel,
    network,
    owners: largest(lowering.circuit.owners ?? []),
    model: modelOf(job, encoder),
    depth,
    pinned,
    modulusBits: largestModulusBits(ringDegree, pinned.security ?? 128),
  };
}

/** The result stages the plan once for each plaintext modulus, of which each ring degree can have its own. */
function stagerOf(job: Job, encoder: Encoder): (plainModulus: bigint) => Staged {
  const known = new Map<bigint, Staged>();
  return (plainModulus) => {
    known.set(plainModulus, known.get(plainModulus) ?? stage(job, encoder, plainModulus));
    return known.get(plainModulus) as Staged;
  };
}

/** `eager` is given where BFV may switch down on the way. */
function finish(job: Job, encoder: Encoder, whole: Task, fitted: Fit, eager?: Body): LevelledPlan {
  const { backend, lowering, sharing, packing } = job;
  const switches = eager && backend.scheme === "bfv" && lowering.optimises && !fitted.prediction.fault;
  const [task, fit] = (switches && withSwitching(lowering, eager, whole, fitted.ring)) || [whole, fitted];
  const [{ setting }, { ring, prediction }] = lowering.isPrivate ? withSmallReply(lowering, task, fit) : [task, fit];
  const { body, slots } = setting;
  const { encoding, keys } = sharing?.opened?.header ?? { encoding: encoder.encoding, keys: keysOf(whole) };
  const header = {
    format: PLAN_FORMAT,
    backend: backend.id,
    scheme: backend.scheme,
    encoding,
    slots,
    ring,
    keys,
  } as const;
  const style = { encoding: encoding.kind, slots, packing };
  const planned = { circuit: lowering.circuit, plan: { header, ...body }, prediction, style };
  if (!sharing) return planned;
  const stagedAt = stagerOf(job, encoder);
  const basis: Basis = {
    style,
    header,
    chain: fitted.ring,
    plainModulusAt: encoder.plainModulusAt,
    taskAt: (ringDegree, plainModulus) => taskAt(job, encoder, stagedAt(plainModulus), ringDegree, plainModulus),
  };
  return { ...planned, basis };
}

/** Returns undefined where the pinned parameters or the number of slots rule bootstrapping out. */
function bootstrapped(job: Job, encoder: Encoder): LevelledPlan | undefined {
  const { bootstrapping, pinned, lowering } = job;
  if (!bootstrapping || lowering.layout.period > bootstrapping.mostSlots) return undefined;
  const pinsChain = pinned.modulusChain !== undefined || pinned.scale !== undefined || pinned.depth !== undefined;
  if (pinsChain || bootstrapping.modulusBits > largestModulusBits(bootstrapping.ringDegree, pinned.security ?? 128))
    return undefined;
  const body = withKeySwitches(job, encoder, 0n);
  const sizes = magnitudesOf(body.operations, job.ranges);
  const refresh = {
    lastLevel: bootstrapping.levels,
    boundOf: (value: number) => 2 ** Math.max(0, Math.ceil(sizes[value])),
  };
  const task = taskAt(
    job,
    encoder,
    staged(job, applyPasses(body, { ...lowering, isReal: true, refresh }, RESCALING)),
    bootstrapping.ringDegree,
    0n,
  );
  const ring = chainForBootstrapping({ ...task.setting, digitRatio: 0, hasSpecialPrime: true }, bootstrapping);
  return finish(job, encoder, task, predictOn(task, ring));
}

function bootstrappedAsPinned(job: Job, encoder: Encoder): LevelledPlan {
  const { backend, bootstrapping, pinned } = job;
  if (job.lowering.isPrivate && backend.bootstrapping)
    unsupported(undefined, `${NO_BOOTSTRAPPING} Leave \`bootstrap\` on automatic, or run it as a benchmark.`);
  if (!bootstrapping) {
    const where = backend.bootstrapping ? "bootstraps only on the server" : "has no bootstrapping";
    unsupported(undefined, `${backend.title} ${where}.`);
  }
  const { ringDegree, mostSlots } = bootstrapping;
  const planned = (pinned.ringDegree ?? ringDegree) === ringDegree ? bootstrapped(job, encoder) : undefined;
  const needs = `Bootstrapping takes ring degree ${ringDegree}, its own chain and scale, 128-bit security and at most ${mostSlots} slots.`;
  return planned ?? unsupported(undefined, `${needs} Leave the other parameters on automatic.`);
}

/** The ring degrees that have enough slots, of which there is at least one. */
function ringDegreesFor({ lowering, pinned }: Job, encoder: Encoder): number[] {
  const { period } = lowering.layout;
  const allowed = pinned.ringDegree ? [pinned.ringDegree] : [...RING_DEGREES];
  const wide = allowed.filter((degree) => degree >= 2 * period);
  if (wide.length === 0) {
    const room = `This program uses ${period} slots, and ring degree ${allowed.at(-1)} has ${(allowed.at(-1) ?? 0) / 2}.`;
    unsupported(
      firstList(lowering),
      `${room} ${pinned.ringDegree ? "Leave the ring degree on automatic." : "Split the list."}`,
    );
  }
  const batching = wide.filter((degree) => encoder.plainModulusAt(degree) !== undefined);
  if (batching.length > 0) return batching;
  const rule = "This list needs slots, which exist only modulo a prime that is 1 modulo twice the ring degree.";
  return unsupported(
    firstList(lowering),
    `${rule} Use modulus 65537 or 786433, or an array with one value in each element.`,
  );
}

export function searchRings(job: Job, encoder: Encoder): LevelledPlan {
  const { pinned, sharing } = job;
  if (pinned.bootstrap === "on" && encoder.encoding.kind === "real") return bootstrappedAsPinned(job, encoder);
  const stagedAt = stagerOf(job, encoder);
  if (sharing?.opened) {
    const { ringDegree, plainModulus } = sharing.opened.chain;
    const closed = taskAt(job, encoder, stagedAt(plainModulus), ringDegree, plainModulus);
    const fit = fitOn(sharing.opened, closed, encoder.plainModulusAt(ringDegree) ?? 0n);
    return finish(job, encoder, closed, fit, stagedAt(plainModulus).eager);
  }
  const degrees = ringDegreesFor(job, encoder);
  let imprecise: LevelledPlan | undefined;
  let task!: Task;
  for (const ringDegree of degrees) {
    const moduli = [encoder, ...(sharing?.others ?? [])].map((each) => each.plainModulusAt(ringDegree) ?? 0n);
    const [, plainModulus] = hullOf(moduli);
    task = taskAt(job, encoder, stagedAt(plainModulus), ringDegree, plainModulus);
    const finished = (fit: Fit): LevelledPlan => finish(job, encoder, task, fit, stagedAt(plainModulus).eager);
    if (pinned.modulusChain) {
      const isLast = ringDegree === degrees.at(-1);
      // Each prime has nearly all of its bits, so the sum tells which rings are too small without finding any.
      if (!isLast && pinned.modulusChain.reduce((sum, bits) => sum + bits - 1, 0) > task.modulusBits) continue;
      const fit = withHybridKeys(task, pinnedFit(task, pinned.modulusChain));
      if (fit && (isLast || modulusBitsOf(fit.ring) <= task.modulusBits)) return finished(fit);
      continue;
    }
    const smallest = smallestFit(task);
    const fit = smallest && withHybridKeys(task, smallest);
    if (fit) {
      const planned = finished(fit);
      const isChosen = pinned.scale !== undefined || pinned.depth !== undefined;
      return isHopeless(fit.prediction) && !isChosen ? refuseImprecise(job, planned) : planned;
    }
    const refreshed = ringDegree === job.bootstrapping?.ringDegree ? bootstrapped(job, encoder) : undefined;
    if (refreshed && !refreshed.prediction.fault) return refreshed;
    imprecise ??= refreshed;
  }
  if (imprecise?.prediction.fault?.kind === "precision" && !pinned.ringDegree) refuseImprecise(job, imprecise);
  if (imprecise && pinned.ringDegree) return imprecise;
  const squeezed = pinned.ringDegree && largestFit(task);
  return squeezed ? finish(job, encoder, task, squeezed) : refuseTooDeep(job, task, leastBits(task));
}
