/** Whether to pack a scalar program into slots, which the cost model decides. */

import { argumentOf, type Circuit, Op } from "../../circuit/circuit.ts";
import { powerOfTwoFrom, slotLayout } from "../../circuit/slots.ts";
import { isVectorised } from "../../circuit/vectors.ts";
import { intervalsOf, widestFormatOf } from "../../clear/node-intervals.ts";
import { Ranges } from "../../clear/ranges.ts";
import { hullOf } from "../../common/meaning.ts";
import { eraseTypes } from "../../passes/optimise/erase-types.ts";
import { optimiseWithRanks, remembering, simplified } from "../../passes/optimise/optimise.ts";
import { MOST_RANKED } from "../../passes/optimise/rank-extremes.ts";
import { pack } from "../../passes/pack/pack.ts";
import type { Packed } from "../../passes/pack/vectors.ts";
import { batchSizeOf } from "../../plan/batches.ts";
import { countInputs } from "../../plan/counts.ts";
import { wordFormatOf } from "../bits/format.ts";
import type { Job, LevelledPlan } from "./job.ts";
import { anyNeedsBits } from "./lower/split.ts";
import type { SlotPacking } from "./sharing.ts";
import { isGain } from "./timing.ts";

/** Ring degree 4096 has this many slots. No smaller ring has room for a prime with slots and a key switch. */
const FIRST_CAPACITY = 2048;

/** A word size asks for T2's binary mode. That is only set aside for this many inputs, which would take it hours. */
const LEAST_PACKED_WORDS = 256;

function rangesOf(circuit: Circuit, ends: bigint[]): Ranges {
  const [least, most] = hullOf(ends);
  return Object.assign(new Ranges(circuit), { least, most });
}

function withWords(circuit: Circuit, { openWords }: Ranges): Circuit {
  if (openWords.size === 0) return circuit;
  const bounds = new Map(circuit.bounds);
  circuit.ops.forEach((op, node) => {
    const word = op === Op.input && openWords.get(argumentOf(circuit, node));
    if (word) bounds.set(node, word);
  });
  return { ...circuit, bounds };
}

/** Packing knows no types, so a circuit that has some is said again in exact integers. */
function untyped({ lowering: { inspects }, ranges }: Job, open: Circuit): Packed | undefined {
  const circuit = withWords(open, ranges);
  if (circuit.meaning.kind !== "word" && circuit.types.length === 1) return { circuit, ranges };
  if (circuit.meaning.kind === "word" && circuit.inputs.length < LEAST_PACKED_WORDS && !isVectorised(circuit))
    return undefined;
  const erased = eraseTypes(circuit, wordFormatOf(circuit.meaning, ranges));
  if (!erased) return undefined;
  return {
    circuit: remembering("erase-types", circuit, simplified(erased.circuit), inspects),
    ranges: rangesOf(circuit, [ranges.least, ranges.most, ...erased.reach]),
  };
}

/** A vectorised circuit has its slots already, and loses its types as a packed one does. Any other gives undefined. */
export function untypedVectors(job: Job): Job | undefined {
  const { lowering } = job;
  const erased =
    isVectorised(lowering.circuit) && lowering.circuit.meaning.kind !== "real"
      ? untyped(job, lowering.circuit)
      : undefined;
  if (!erased || erased.circuit.ops === lowering.circuit.ops) return undefined;
  const { circuit, ranges } = erased;
  return { ...job, ranges, lowering: { ...lowering, circuit, layout: slotLayout(circuit) } };
}

function scalarOf(job: Job, ranks: boolean): Packed | undefined {
  const { circuit, inspects } = job.lowering;
  const hasSlots =
    circuit.inputs.some(Array.isArray) ||
    circuit.ops.some((op) => op === Op.rotate || op === Op.sumSlots || op === Op.list);
  // The plans of a room have to agree on their inputs, so they split none.
  const isArithmetic = circuit.meaning.kind !== "word" && circuit.types.length === 1 && !anyNeedsBits(circuit);
  if (hasSlots || (job.sharing && (ranks || !isArithmetic))) return undefined;
  if (!ranks) return untyped(job, circuit);
  const exact = circuit.unbalanced && untyped(job, circuit.unbalanced);
  const ranked = exact && optimiseWithRanks(exact.circuit, inspects);
  if (!exact || !ranked) return undefined;
  // A word now holds a rank, and a value with its head start.
  const { least, most } = exact.ranges;
  return { circuit: ranked, ranges: rangesOf(ranked, [2n * least, 2n * most + 1n, BigInt(2 * MOST_RANKED)]) };
}

/** By the circuit of a job: what is packed without ranks, and with them. Several packings of each are tried. */
const scalars = new WeakMap<Circuit, Map<boolean, Packed | undefined>>();

/** By scalar circuit: its latest packings, which are planned again with fewer rotation keys. */
const packings = new WeakMap<Circuit, Map<string, Packed | undefined>>();

function packedOnce(scalar: Packed, packing: SlotPacking, leastSlots: number): Packed | undefined {
  const [known, key] = [
    packings.get(scalar.circuit) ?? new Map<string, Packed | undefined>(),
    `${packing.capacity} ${packing.foldsAll}`,
  ];
  if (leastSlots > 1)
    return known.get(key)?.circuit.rowLength === leastSlots ? known.get(key) : pack(scalar, packing, leastSlots);
  packings.set(scalar.circuit, known.set(key, pack(scalar, packing)));
  return known.get(key);
}

/** Programs with slots stay as they are, and give undefined. */
export function packedJob(job: Job, packing: SlotPacking, leastSlots = 1): Job | undefined {
  const [{ lowering }, { ranks }] = [job, packing];
  const known = scalars.get(lowering.circuit) ?? new Map<boolean, Packed | undefined>();
  if (!known.has(ranks)) scalars.set(lowering.circuit, known.set(ranks, scalarOf(job, ranks)));
  const scalar = known.get(ranks);
  if (!scalar) return undefined;
  const { circuit, ranges } = scalar;
  const isBounded =
    circuit.meaning.kind !== "real" &&
    circuit.ops.some((op) => op > Op.multiply || op === Op.shiftRight || op === Op.shiftRightLogical);
  const format = circuit.meaning.kind === "exact" ? wordFormatOf(circuit.meaning, ranges) : widestFormatOf(circuit);
  const intervals = isBounded ? intervalsOf(circuit, format) : undefined;
  const packed = packedOnce({ circuit, ranges, intervals }, packing, leastSlots);
  if (!packed) return undefined;
  const vectors = remembering("pack", circuit, packed.circuit, lowering.inspects);
  const layout = slotLayout(vectors, leastSlots);
  return { ...job, packing, ranges: packed.ranges, lowering: { ...lowering, circuit: vectors, layout } };
}

/** `plan` gives undefined for a packed job that has no sound plan, or none that could beat `rival`. */
export function planPacked(
  job: Job,
  plan: (packed: Job, rival: LevelledPlan | undefined) => LevelledPlan | undefined,
): LevelledPlan | undefined {
  const better = (best: LevelledPlan | undefined, other: LevelledPlan | undefined): LevelledPlan | undefined =>
    !best || (other && isGain(job, other, best)) ? other : best;

  function folding(foldsAll: boolean, ranks: boolean, rival?: LevelledPlan): LevelledPlan | undefined {
    const { ringDegree } = job.pinned;
    const small = packedJob(job, { capacity: ringDegree ? ringDegree / 2 : FIRST_CAPACITY, foldsAll, ranks });
    const first = small && plan(small, rival);
    if (!first) return undefined;
    const capacity = first.plan.header.ring.ringDegree / 2;
    const isFull = first.plan.header.slots === FIRST_CAPACITY && capacity > FIRST_CAPACITY;
    const large = isFull ? packedJob(job, { capacity, foldsAll, ranks }) : undefined;
    return better(first, large && plan(large, first));
  }

  // A record comes in as few ciphertexts as it fits, since a request may hold just one.
  if (job.records) return better(folding(true, true), folding(true, false));
  const ranked = folding(false, true);
  const usual = better(ranked, folding(false, false, ranked));
  const inputs = usual && countInputs(usual.plan.operations);
  if (job.network === undefined || inputs === 1) return usual;
  return better(usual, folding(true, usual?.style.packing?.ranks ?? false, usual));
}

/** With fewer slots than this for each record, the diagonals of a matrix are many, and slow to encode. */
const LEAST_SHARE = 16;

/** Gives each record fewer slots than it has in `alone`, so that the records take fewer batches. */
export function narrowerJob(job: Job, { plan: { header }, style }: LevelledPlan): Job | undefined {
  const share = (header.slots * batchSizeOf(header)) / powerOfTwoFrom(job.records?.count ?? 1);
  const capacity = Math.max(share, LEAST_SHARE);
  return capacity < header.slots && style.packing
    ? packedJob(job, { ...style.packing, capacity, foldsAll: true })
    : undefined;
}
