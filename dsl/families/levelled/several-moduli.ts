/** Plans exact integers modulo several primes, where one is too small or would cost much more. */

import { bitLength, primeFrom, product } from "../../common/modular.ts";
import { Refusal, unsupported } from "../../common/problem.ts";
import { MOST_MODULI } from "../../plan/moduli.ts";
import type { Ring } from "../../plan/plan.ts";
import { RING_DEGREES } from "../../schemas/request.ts";
import { type Encoder, exactEncoder, spanOfValues } from "./encodings.ts";
import { lowerIntegers } from "./lower/integers.ts";
import { timeOf } from "./packing.ts";
import { LARGEST_RESCALED_MODULUS } from "./parameters/chain.ts";
import { attempt, searchRings } from "./search.ts";
import { type Basis, refuseMismatch, type Sharing } from "./sharing.ts";
import type { Job, LevelledPlan } from "./staging.ts";

/** A prime that is 1 modulo this has slots in every ring. */
const STEP = BigInt(2 * Math.max(...RING_DEGREES));
/** Primes of at most these sizes are tried, beside the largest that the library takes. */
const SMALLER_BITS = [44, 31, 23];
/** Several moduli take as many engines and sets of keys, so where one would do, they must be this much quicker. */
const LEAST_GAIN = 1.5;

/** Gives so many primes of one size whose product is at least `span`, from the largest. */
function primesFor(span: bigint, count: number): bigint[] {
  const root = BigInt(Math.ceil(Number(span) ** (1 / count) * (1 + 2 ** -40)));
  const primes = [primeFrom(root, STEP)];
  while (primes.length < count) primes.unshift(primeFrom(primes[0] + 1n, STEP));
  return primes;
}

function sharingAt({ others, opened, ...sharing }: Sharing, place: number): Sharing {
  const at = (basis: Basis): Basis => basis.byModulus?.[place] ?? basis;
  return { ...sharing, ...(others && { others: others.map(at) }), ...(opened && { opened: at(opened) }) };
}

/** The operations are lowered modulo the product, so they are the same for each of its primes. */
function planAt(job: Job, moduli: bigint[], place: number): LevelledPlan {
  const encoder: Encoder = {
    encoding: { kind: "residue", signed: true },
    plainModulusAt: () => moduli[place],
    lower: () => lowerIntegers(job.lowering, product(moduli)),
  };
  return searchRings({ ...job, sharing: job.sharing && sharingAt(job.sharing, place) }, encoder);
}

/** A smaller plaintext modulus makes less noise, so the first ring's primes hold the others too. */
function onFirstRing(job: Job, moduli: bigint[]): LevelledPlan {
  const planned = planAt(job, moduli, 0);
  const { header } = planned.plan;
  const otherRings = moduli.slice(1).map((plainModulus) => ({ ...header.ring, plainModulus }));
  return withRings(planned, [header.ring, ...otherRings], moduli);
}

function withRings(planned: LevelledPlan, [ring, ...otherRings]: Ring[], moduli: bigint[]): LevelledPlan {
  const style = { ...planned.style, moduli };
  const plan = { ...planned.plan, header: { ...planned.plan.header, ring, otherRings } };
  return { ...planned, plan, style, ...(planned.basis && { basis: { ...planned.basis, style } }) };
}

/** The primes that BGV drops are 1 modulo the plaintext modulus, so there each modulus needs a chain of its own. */
function completed(job: Job, first: LevelledPlan): LevelledPlan {
  const { moduli } = first.style;
  if (!moduli || job.backend.scheme !== "bgv" || moduli[0] > LARGEST_RESCALED_MODULUS) return first;
  const all = moduli.map((_, place) => (place === 0 ? first : planAt(job, moduli, place)));
  // The plans differ only in whether a reply can drop more primes. A ring that cannot gets a level that drops none.
  const levelsOf = ({ plan }: LevelledPlan): number => plan.header.ring.levels.length;
  const longest = all.reduce((most, each) => (levelsOf(each) > levelsOf(most) ? each : most));
  const rings = all.map(({ plan: { header } }): Ring => {
    const { levels } = header.ring;
    const padded = Array.from({ length: levelsOf(longest) }, (_, level) => levels[Math.min(level, levels.length - 1)]);
    return { ...header.ring, levels: padded };
  });
  const { prediction } = all.find((each) => each.prediction.fault && levelsOf(each) === levelsOf(longest)) ?? longest;
  const byModulus = all.flatMap(({ basis }) => basis ?? []);
  const basis = first.basis && { basis: { ...first.basis, byModulus } };
  return withRings({ ...longest, prediction, ...basis }, rings, moduli);
}

/** Plans with the moduli that an earlier plan of the same program has chosen, or with one prime if it chose none. */
export function planOnModuli(job: Job, moduli: bigint[] | undefined): LevelledPlan {
  const { lowering, ranges, backend } = job;
  if (!moduli) return searchRings(job, exactEncoder(lowering, ranges, backend));
  if (product(moduli) < spanOfValues(ranges)) refuseMismatch("larger numbers");
  return completed(job, onFirstRing(job, moduli));
}

/** Plans an exact program as residues, modulo as many primes as take the least time. */
export function planResidues(job: Job): LevelledPlan {
  const { lowering, ranges, backend, pinned } = job;
  const [span, mostBits] = [spanOfValues(ranges), backend.traits.primeBits - 2];
  const single = attempt(() => planOnModuli(job, undefined));
  // A pinned ring or chain is meant for the one modulus that the user has seen, and `--opt 0` chooses nothing.
  const isFree = lowering.optimises && !pinned.ringDegree && !pinned.modulusChain && span > LARGEST_RESCALED_MODULUS;
  const isTooLarge = bitLength(span) > mostBits;
  if (!(single instanceof Refusal) && !isFree) return single;
  if (single instanceof Refusal && !isFree && !isTooLarge) throw single;

  const counts = new Set([mostBits, ...SMALLER_BITS].map((bits) => Math.ceil(bitLength(span) / bits)));
  const splits = [...counts]
    .filter((count) => count > 1 && count <= MOST_MODULI)
    .map((count) => attempt(() => onFirstRing(job, primesFor(span, count))));
  const cost = (planned: LevelledPlan): number =>
    planned.prediction.fault ? Number.MAX_VALUE : timeOf(job, planned) * (planned === single ? 1 : LEAST_GAIN);
  const [best] = [single, ...splits]
    .flatMap((planned) => (planned instanceof Refusal ? [] : [{ planned, cost: cost(planned) }]))
    .sort((a, b) => a.cost - b.cost);
  if (best) return completed(job, best.planned);
  if (!isTooLarge || splits.length > 0) throw isTooLarge ? splits.at(-1) : single;
  const needs = `This needs numbers of ${bitLength(span)} bits, and ${MOST_MODULI} plaintext moduli hold fewer.`;
  return unsupported(lowering.circuit.encryptedAt, `${needs} Use smaller numbers.`);
}
