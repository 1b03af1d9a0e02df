/** What the three noise models share. Every size here is a base-2 logarithm, since noise outgrows a double. */

import type { RingTraits } from "../../../backends/backends.ts";
import type { Body, Ring } from "../../../plan/plan.ts";

/** Where a plan's noise is to be predicted, apart from the modulus. */
export interface Setting {
  body: Body;
  stages: Int32Array;
  slots: number;
  ringDegree: number;
  plainModulus: bigint;
  traits: RingTraits;
  /** The reply will lose as many of the last level's primes as it can. */
  isPrivate?: boolean;
  /** The 2-norm of the digits, over the special primes. Key switching adds noise in proportion to it. */
  digitRatio: number;
  hasSpecialPrime: boolean;
  /** The noise is that of a typical key, with no margin for an unlucky one. Nothing may be sized by this. */
  isTypical?: boolean;
}

/** A modulus chain in bits, before primes are found for it. */
export interface Shape {
  /** What stays after the last rescale. */
  base: number;
  /** What each rescale drops, in order. */
  drops: number[];
  /** What one more multiplication in a row would take. */
  perLevel: number;
  /** CKKS inputs have this scale. */
  scale: number;
}

export interface Prediction {
  /** By value: the noise budget left, or for CKKS the precision. */
  bits: Float64Array;
  /** Gives what to expect of a typical run, which is more by the safety margin. */
  expectedBits(): Float64Array;
  /** On CKKS, this has the most that noise adds to each print's error, on the values at hand. */
  printErrors?: number[];
  /** The first thing to go wrong, if one does. */
  fault?: { kind: "noise" | "overflow"; value: number } | { kind: "precision"; print: number; bits: number };
}

export interface NoiseModel {
  /** The smallest chain that holds the plan's noise, at a given CKKS scale or else at the smallest that will do. */
  demand(setting: Setting, scale?: number): Shape;
  predict(setting: Setting, ring: Ring): Prediction;
}

/** log2(2^a + 2^b). */
export function logSum(a: number, b: number): number {
  const high = Math.max(a, b);
  const gap = Math.abs(a - b);
  return gap < 60 ? high + Math.log(1 + Math.exp(-gap * Math.LN2)) * Math.LOG2E : high;
}

/** For two sources of noise that are independent, so that their variances add. */
export function independentSum(a: number, b: number): number {
  return logSum(2 * a, 2 * b) / 2;
}

export function log2(value: bigint): number {
  return Math.log2(Math.abs(Number(value)));
}

/** An engine gets a factor as its centred residue, which is below half of the plaintext modulus. */
export function factorGrowth(factor: bigint, { plainModulus }: Setting): number {
  return Math.min(log2(factor), log2(plainModulus) - 1);
}

/** By level: the size of the modulus. */
export function modulusSizes({ primes, levels }: Ring): number[] {
  return levels.map((level) => primes.slice(0, level.primes).reduce((sum, prime) => sum + log2(prime), 0));
}

export function budgetPrediction(setting: Setting, budgetsIn: (setting: Setting) => Float64Array): Prediction {
  const [bits, expectedBits] = [budgetsIn(setting), () => budgetsIn({ ...setting, isTypical: true })];
  const value = bits.findIndex((budget) => !(budget > 0));
  return { bits, expectedBits, ...(value >= 0 && { fault: { kind: "noise", value } }) };
}

/** A bound takes two noises as fully correlated. Typically only those of one ciphertext are. */
export function sumFor({ isTypical }: Setting, areSame: boolean): typeof logSum {
  return isTypical && !areSame ? independentSum : logSum;
}

/** All three libraries draw errors with this standard deviation, and the secret uniformly from −1, 0 and 1. */
const ERROR_DEVIATION = 3.2;

/** Standard deviations of one coefficient, in the ring of degree n. */
export function deviations({ ringDegree: n, traits, hasSpecialPrime, digitRatio }: Setting): {
  rounding: number;
  fresh: number;
  digits: number;
} {
  const secretWeight = (2 * n) / 3;
  // τ0 + τ1·s, with τ uniform in ±1/2.
  const rounding = Math.log2((1 + secretWeight) / 12) / 2;
  // e·u + e0 + e1·s.
  const unscaled = Math.log2(ERROR_DEVIATION) + Math.log2(2 * secretWeight + 1) / 2;
  return {
    rounding,
    fresh: traits.encryptionRescales && hasSpecialPrime ? rounding : unscaled,
    // Σ digit·e / P, with each digit uniform in [0, q).
    digits: Math.log2(ERROR_DEVIATION) + Math.log2(n / 3) / 2 + digitRatio,
  };
}

/** A Gaussian exceeds 3.7 times its root mean square at one given root of unity about once in a million. */
const GAUSSIAN_TAIL = Math.log2(3.7);

/** A product of two, such as τ·s, has the tail e^(−2x). This holds it as rarely at all of `roots` at once. */
function productTail(roots: number, isTypical = false): number {
  return Math.log2(((isTypical ? 2 : 14) + Math.log(roots)) / 2);
}

/** Bounds at the worst of as many roots of unity as matter. A product is bounded there by the product of its factors' bounds. */
export function rootBounds(
  setting: Setting,
  roundsUpward: boolean,
  roots: number,
): { rounding: number; fresh: number; keySwitch: number } {
  const logN = Math.log2(setting.ringDegree);
  const spread = deviations(setting);
  const atRoots = (deviation: number): number => deviation + logN / 2 + productTail(roots, setting.isTypical);
  // Coefficients with mean 1/2 add up to n/π at the root nearest 1.
  const mean = logN - Math.log2(Math.PI) + (setting.isTypical ? 0 : GAUSSIAN_TAIL);
  const centred = atRoots(spread.rounding);
  const rounding = roundsUpward ? logSum(centred, mean + (logN + Math.log2(2 / 3)) / 2) : centred;
  const digits = logSum(atRoots(spread.digits - 1), mean + Math.log2(ERROR_DEVIATION) + logN / 2 + setting.digitRatio);
  return {
    rounding,
    fresh: spread.fresh === spread.rounding ? rounding : atRoots(spread.fresh),
    keySwitch: logSum(digits, rounding),
  };
}

/** A mask has 2·slots coefficients below t, which bounds it at every root. Typically they add up at random. */
export function maskGrowth({ plainModulus, slots, isTypical }: Setting): number {
  return log2(plainModulus) + (isTypical ? Math.log2(slots / 6) / 2 : Math.log2(slots));
}
