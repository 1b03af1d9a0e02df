/** The ways in which a program's numbers can become the plaintexts of a levelled scheme. */

import type { LevelledBackend } from "../../backends/backends.ts";
import { isComparison, isOrdering, spanOf } from "../../circuit/circuit.ts";
import { intervalsOf, type WordFormat, widestFormatOf } from "../../clear/node-intervals.ts";
import type { Ranges } from "../../clear/ranges.ts";
import { hullOf, type Interval } from "../../common/meaning.ts";
import { bitLength, isPrime, primeFrom } from "../../common/modular.ts";
import { unsupported } from "../../common/problem.ts";
import type { Lowering } from "../../plan/lowering.ts";
import type { Body, Encoding } from "../../plan/plan.ts";
import { wordFormatOf } from "../bits/format.ts";
import { lowerBinary } from "./lower/binary.ts";
import { LARGEST_ORDERED_PRIME } from "./lower/comparisons.ts";
import type { Exponents } from "./lower/exponents.ts";
import { type Comparing, lowerIntegers } from "./lower/integers.ts";
import { lowerMixed } from "./lower/mixed.ts";
import { degreeOf, MOST_DEGREE } from "./lower/narrow-comparisons.ts";
import { lowerReals } from "./lower/reals.ts";
import { Residues } from "./lower/residues.ts";
import { nodesOnBits, type Split } from "./lower/split.ts";

export interface Encoder {
  encoding: Encoding;
  /** Only residues that are mixed with bits have one. */
  split?: Split;
  /** Returns zero for CKKS, and undefined if no modulus gives slots at this ring degree. */
  plainModulusAt(ringDegree: number): bigint | undefined;
  lower(plainModulus: bigint): Body;
  /** Exact residues have this. Any modulus from here up will do for them, be it a product of several primes. */
  span?: bigint;
}

/** Slots exist when the plaintext modulus is a prime that is 1 modulo twice the ring degree. */
function smallestPrime(
  least: bigint,
  { layout, hasBatches }: Lowering,
  { traits }: LevelledBackend,
  ringDegree: number,
): bigint {
  return primeFrom(least, BigInt(layout.period > 1 || hasBatches ? 2 * ringDegree : (traits.plainPrimeStep ?? 1)));
}

export function realEncoder(lowering: Lowering, precisionBits: number, exponents: Exponents): Encoder {
  return {
    encoding: { kind: "real", precisionBits },
    plainModulusAt: () => 0n,
    lower: () => lowerReals(lowering, exponents),
  };
}

export function bitEncoder(lowering: Lowering, ranges: Ranges, backend: LevelledBackend): Encoder {
  const format = wordFormatOf(lowering.circuit.meaning, ranges);
  return {
    encoding: { kind: "bits", ...format },
    plainModulusAt: (ringDegree) => smallestPrime(2n, lowering, backend, ringDegree),
    lower: (modulus) => lowerBinary(lowering, format, modulus),
  };
}

/** Every prime of the ciphertext modulus must exceed the plaintext modulus. */
function requireModulus({ circuit }: Lowering, { traits, title }: LevelledBackend, modulus: bigint): void {
  if (bitLength(modulus) < traits.primeBits || (circuit.meaning.kind === "exact" && !isPrime(modulus))) return;
  const needs = `This needs a plaintext modulus of ${bitLength(modulus)} bits, and ${title} stops at ${traits.primeBits - 1}.`;
  unsupported(circuit.encryptedAt, `${needs} Use smaller numbers.`);
}

/** Past this degree, the products of an equality's own polynomial cost more than the depth of Fermat's power. */
const MOST_EQUALITY_DEGREE = 256;

function comparingOf(
  { circuit, optimises, isPrivate }: Lowering,
  format: WordFormat,
  modulus: bigint,
): Comparing | undefined {
  if (!(optimises || isPrivate) || !circuit.ops.some(isComparison)) return undefined;
  const intervals = intervalsOf(circuit, format);
  function isNarrow(node: number): boolean {
    const degree = degreeOf(circuit, node, intervals);
    return degree <= (isOrdering(circuit.ops[node]) ? MOST_DEGREE : MOST_EQUALITY_DEGREE) && 2 * degree <= modulus;
  }
  return { intervals, isNarrow };
}

/** Gives the `<` and `<=` that would need the polynomial for every residue. */
export function wideOrderings(lowering: Lowering, format: WordFormat, modulus: bigint): number[] {
  const [{ ops }, comparing] = [lowering.circuit, comparingOf(lowering, format, modulus)];
  return [...ops.keys()].filter((node) => isOrdering(ops[node]) && !comparing?.isNarrow(node));
}

function lowerResidues(lowering: Lowering, backend: LevelledBackend, format: WordFormat, modulus: bigint): Body {
  requireModulus(lowering, backend, modulus);
  const [ordering] = modulus > LARGEST_ORDERED_PRIME ? wideOrderings(lowering, format, modulus) : [];
  if (ordering !== undefined) {
    const cost = `Modulo ${modulus}, this comparison is a polynomial of degree ${modulus - 1n}, which would take hours.`;
    unsupported(spanOf(lowering.circuit, ordering), `${cost} Use a small prime such as 257, or a word size.`);
  }
  return lowerIntegers(lowering, new Residues(lowering, modulus), comparingOf(lowering, format, modulus));
}

function spanOfValues([least, most]: Interval<bigint>): bigint {
  return 2n * hullOf([1n, -least, most])[1] + 1n;
}

/** The smallest prime that holds every value and compared difference, centred. */
export function exactEncoder(lowering: Lowering, ranges: Ranges, backend: LevelledBackend): Encoder {
  const span = spanOfValues([ranges.least, ranges.most]);
  return {
    encoding: { kind: "residue", signed: true },
    span,
    plainModulusAt: (ringDegree) => smallestPrime(span, lowering, backend, ringDegree),
    lower: (modulus) => lowerResidues(lowering, backend, wordFormatOf(lowering.circuit.meaning, ranges), modulus),
  };
}

/**
 * No comparison here depends on the modulus, so that only has to hold the prints and tell each polynomial's cases
 * apart. `onBits` says which nodes the split leaves to gates.
 */
export function mixedEncoder(
  lowering: Lowering,
  ranges: Ranges,
  backend: LevelledBackend,
  split: Split,
): Encoder & { onBits: Uint8Array } {
  const { circuit } = lowering;
  const format = wordFormatOf(circuit.meaning, ranges);
  const intervals = intervalsOf(circuit, format);
  const onBits = nodesOnBits(circuit, intervals, split);
  const [least, most] = hullOf([
    0n,
    ...circuit.prints.flatMap((print) => ("node" in print ? intervals[print.node] : [])),
  ]);
  const printed = spanOfValues([hullOf([least, ranges.least])[1], hullOf([most, ranges.most])[0]]);
  const degree = circuit.ops.reduce(
    (highest, op, node) =>
      isComparison(op) && !onBits[node] ? Math.max(highest, degreeOf(circuit, node, intervals)) : highest,
    0,
  );
  const [, span] = hullOf([printed, BigInt(degree + 2)]);
  return {
    encoding: { kind: "residue", signed: true },
    span,
    split,
    onBits,
    plainModulusAt: (ringDegree) => smallestPrime(span, lowering, backend, ringDegree),
    lower(modulus) {
      requireModulus(lowering, backend, modulus);
      return lowerMixed(lowering, format, onBits, modulus);
    },
  };
}

export function residueEncoder(lowering: Lowering, modulus: bigint, backend: LevelledBackend): Encoder {
  const step = backend.traits.plainPrimeStep;
  if (step !== undefined && !(isPrime(modulus) && modulus % BigInt(step) === 1n)) {
    const nearest = primeFrom(modulus, BigInt(step));
    const rule = `${backend.title} needs a prime modulus that is 1 modulo ${step}, and ${modulus} is not one.`;
    unsupported(lowering.circuit.encryptedAt, `${rule} The next is ${nearest}.`);
  }
  const hasSlotsAt = (ringDegree: number): boolean => isPrime(modulus) && modulus % BigInt(2 * ringDegree) === 1n;
  return {
    encoding: { kind: "residue", signed: false },
    plainModulusAt: (ringDegree) => (lowering.layout.period === 1 || hasSlotsAt(ringDegree) ? modulus : undefined),
    lower: () => lowerResidues(lowering, backend, widestFormatOf(lowering.circuit), modulus),
  };
}
