import { gcd, isPrime, primeFrom, product } from "../../../common/modular.ts";
import type { Setting } from "../noise/model.ts";

/** Hands out distinct primes that suit a ring: 1 modulo 2n for the NTT, and above the plaintext modulus. */
export class Primes {
  private readonly used: Set<bigint>;
  private readonly plainStep: bigint;
  private readonly droppedStep: bigint;
  private readonly floor: bigint;

  constructor({ ringDegree, plainModulus }: Pick<Setting, "ringDegree" | "plainModulus">, taken: bigint[] = []) {
    this.used = new Set(taken);
    this.plainStep = BigInt(2 * ringDegree);
    this.floor = plainModulus + 1n;
    // Dropping a BGV prime multiplies the message by its inverse modulo t, so those are 1 modulo t as well.
    const t = plainModulus || 1n;
    this.droppedStep = (this.plainStep * t) / gcd(this.plainStep, t);
  }

  /** The smallest from 2^bits up. */
  from(bits: number, isDropped: boolean): bigint {
    const step = isDropped ? this.droppedStep : this.plainStep;
    const least = BigInt(Math.ceil(2 ** bits));
    let prime = primeFrom(least > this.floor ? least : this.floor, step);
    while (this.used.has(prime)) prime = primeFrom(prime + 1n, step);
    this.used.add(prime);
    return prime;
  }

  /** The largest with exactly `bits` bits, if there is one. */
  below(bits: number, isDropped: boolean): bigint | undefined {
    const step = isDropped ? this.droppedStep : this.plainStep;
    const top = 1n << BigInt(Math.max(bits, 0));
    for (let prime = ((top - 2n) / step) * step + 1n; 2n * prime > top && prime >= this.floor; prime -= step) {
      if (this.used.has(prime) || !isPrime(prime)) continue;
      this.used.add(prime);
      return prime;
    }
    return undefined;
  }
}

/**
 * Whether a library that has `secondBase` will find one. Switching to it adds the rounding error times the ratio of
 * the bases, which up to 8 stays below the noise of a fresh ciphertext.
 */
export function hasSecondBase(primes: bigint[], ringDegree: number): boolean {
  const [step, second] = [BigInt(2 * ringDegree), [] as bigint[]];
  const [smallest] = primes.toSorted((a, b) => Number(a - b));
  for (let next = smallest - step; next > step && second.length < primes.length; next -= step) {
    if (isPrime(next)) second.push(next);
  }
  return second.length === primes.length && product(primes) <= 8n * product(second);
}
