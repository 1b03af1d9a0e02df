/** The ways in which a program's numbers can become the plaintexts of a levelled scheme. */

import type { LevelledBackend } from "../../backends/backends.ts";
import { Op, spanOf } from "../../circuit/circuit.ts";
import type { Ranges } from "../../clear/ranges.ts";
import { bitLength, isPrime, primeFrom } from "../../common/modular.ts";
import { type Span, unsupported } from "../../common/problem.ts";
import { firstNodeWhere, type Lowering } from "../../plan/lowering.ts";
import type { Body, Encoding } from "../../plan/plan.ts";
import { wordFormatOf } from "../bits/format.ts";
import { lowerBinary } from "./lower/binary.ts";
import { LARGEST_ORDERED_PRIME } from "./lower/comparisons.ts";
import type { Exponents } from "./lower/exponents.ts";
import { lowerIntegers } from "./lower/integers.ts";
import { lowerReals } from "./lower/reals.ts";

export interface Encoder {
  encoding: Encoding;
  /** Returns zero for CKKS, and undefined if no modulus gives slots at this ring degree. */
  plainModulusAt(ringDegree: number): bigint | undefined;
  lower(plainModulus: bigint): Body;
  /** Exact residues have this. Any modulus from here up will do for them, be it a product of several primes. */
  span?: bigint;
}

/** Slots exist when the plaintext modulus is a prime that is 1 modulo twice the ring degree. */
function smallestPrime(least: bigint, { layout }: Lowering, { traits }: LevelledBackend, ringDegree: number): bigint {
  return primeFrom(least, BigInt(layout.period > 1 ? 2 * ringDegree : (traits.plainPrimeStep ?? 1)));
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

function lowerResidues(lowering: Lowering, { traits, title }: LevelledBackend, modulus: bigint): Body {
  const { circuit } = lowering;
  // Every prime of the ciphertext modulus must exceed it.
  if (bitLength(modulus) >= traits.primeBits && (circuit.meaning.kind !== "exact" || isPrime(modulus))) {
    const needs = `This needs a plaintext modulus of ${bitLength(modulus)} bits, and ${title} stops at ${traits.primeBits - 1}.`;
    unsupported(circuit.encryptedAt, `${needs} Use smaller numbers.`);
  }
  const ordering = firstNodeWhere(circuit, (op) => op === Op.less || op === Op.lessOrEqual);
  if (ordering !== undefined && modulus > LARGEST_ORDERED_PRIME) {
    const cost = `Modulo ${modulus}, this comparison is a polynomial of degree ${modulus - 1n}, which would take hours.`;
    unsupported(spanOf(circuit, ordering), `${cost} Use a small prime such as 257, or a word size.`);
  }
  return lowerIntegers(lowering, modulus);
}

/** The smallest prime that holds every value and compared difference, centred. */
export function exactEncoder(lowering: Lowering, { least, most }: Ranges, backend: LevelledBackend): Encoder {
  const span = 2n * [1n, -least, most].reduce((a, b) => (a > b ? a : b)) + 1n;
  return {
    encoding: { kind: "residue", signed: true },
    span,
    plainModulusAt: (ringDegree) => smallestPrime(span, lowering, backend, ringDegree),
    lower: (modulus) => lowerResidues(lowering, backend, modulus),
  };
}

export function firstList({ circuit, layout }: Lowering): Span {
  return spanOf(
    circuit,
    Math.max(
      0,
      layout.lengths.findIndex((length) => length > 0),
    ),
  );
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
    lower: () => lowerResidues(lowering, backend, modulus),
  };
}
