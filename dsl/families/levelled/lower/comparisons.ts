/** Comparisons modulo an odd prime p, as polynomials in the difference z of their operands. */

import { power } from "../../../common/modular.ts";
import type { Residues, Term } from "./residues.ts";

/** Past this, finding the polynomial of less-than takes minutes, and evaluating it hours. */
export const LARGEST_ORDERED_PRIME = 2n ** 17n;

/** z^n at depth ⌈log2 n⌉, with each power made once. */
export function powersOf(residues: Residues, z: Term): (exponent: bigint) => Term {
  const known = new Map([[1n, z]]);
  return function raise(exponent: bigint): Term {
    let term = known.get(exponent);
    if (term === undefined) {
      let high = 1n;
      while (2n * high < exponent) high *= 2n;
      term = residues.multiply(raise(high), raise(exponent - high));
      known.set(exponent, term);
    }
    return term;
  };
}

/** By Fermat's little theorem, z^(p−1) is 1 unless z is 0. */
export function isNonZero(residues: Residues, z: Term): Term {
  return powersOf(residues, z)(residues.prime() - 1n);
}

function generatorOf(p: number): number {
  const factors: number[] = [];
  for (let [rest, factor] = [p - 1, 2]; rest > 1; factor++) {
    if (rest % factor === 0) factors.push(factor);
    while (rest % factor === 0) rest /= factor;
  }
  let generator = 2;
  while (factors.some((factor) => power(BigInt(generator), BigInt((p - 1) / factor), BigInt(p)) === 1n)) generator++;
  return generator;
}

/**
 * S(k) = 1^k + … + h^k for k = 1, 3, 5, …, where h = (p − 1)/2. Each of 1 … h is ±g^j for one j < h, so
 * S(2m + 1) = Σ ±g^j·g^(2jm). Writing 2jm = (j + m)² − j² − m² (Bluestein) turns that into dot products, which stay
 * below 2^53 and so need no reduction inside the loop.
 */
function oddPowerSums(p: number): Float64Array {
  const [half, order, generator] = [(p - 1) / 2, p - 1, generatorOf(p)];
  const powers = new Float64Array(order).fill(1);
  for (let j = 1; j < order; j++) powers[j] = (powers[j - 1] * generator) % p;
  const g = (exponent: number): number => powers[((exponent % order) + order) % order];
  const left = Float64Array.from(
    { length: half + 3 },
    (_, j) => (j >= half ? 0 : powers[j] <= half ? 1 : -1) * g(j - j * j),
  );
  const right = Float64Array.from({ length: order + 3 }, (_, n) => g(n * n));
  return Float64Array.from({ length: half }, (_, m) => {
    let sum = 0;
    for (let j = 0, n = m; j < half; j += 4, n += 4) {
      sum +=
        left[j] * right[n] + left[j + 1] * right[n + 1] + (left[j + 2] * right[n + 2] + left[j + 3] * right[n + 3]);
    }
    return ((sum % p) * g(-m * m)) % p;
  });
}

/** The editor recompiles at every keystroke, mostly with the same few primes. */
const recentSums = new Map<number, Float64Array>();

/** The coefficients of z, z³, z⁵, … in the polynomial that is 1 on the negative residues and 0 on the others. */
function oddCoefficients(p: number): Float64Array {
  const sums = recentSums.get(p) ?? oddPowerSums(p);
  if (recentSums.size > 16) recentSums.clear();
  recentSums.set(p, sums);
  return sums.toReversed();
}

/**
 * Evaluates a polynomial by Paterson and Stockmeyer's method, at the least depth: blocks of low powers take only
 * scalars, and a tree of powers of two joins the blocks. `blockSize` is a power of two, and is best near √degree.
 */
export function evaluate(
  residues: Residues,
  raise: (exponent: bigint) => Term,
  coefficients: ArrayLike<number | bigint>,
  blockSize: number,
): Term {
  function part(from: number, length: number): Term {
    let sum: Term = 0n;
    if (length <= blockSize) {
      for (let i = 0; i < length; i++) {
        const factor = BigInt(coefficients[from + i]);
        if (factor) sum = residues.add(sum, i === 0 ? factor : residues.multiply(raise(BigInt(i)), factor));
      }
      return sum;
    }
    let split = blockSize;
    while (2 * split < length) split *= 2;
    const [low, high] = [part(from, split), part(from + split, length - split)];
    return high === 0n ? low : residues.add(low, residues.multiply(high, raise(BigInt(split))));
  }
  return part(0, coefficients.length);
}

/**
 * Whether z exceeds p/2. Apart from (p + 1)/2 · z^(p−1), the interpolating polynomial has only odd powers (Iliashenko
 * and Zucca, 2021), and takes about √(2p) multiplications.
 */
export function isNegative(residues: Residues, z: Term): Term {
  const p = residues.prime();
  const [odd, raise] = [oddCoefficients(Number(p)), powersOf(residues, z)];
  const coefficients = Float64Array.from({ length: 2 * odd.length }, (_, i) => (i % 2 ? odd[i >> 1] : 0));
  const sum = evaluate(residues, raise, coefficients, 2 * 2 ** Math.floor(Math.log2(odd.length) / 2));
  return residues.add(sum, residues.multiply(raise(p - 1n), (p + 1n) / 2n));
}
