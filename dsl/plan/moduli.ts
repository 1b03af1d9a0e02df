/**
 * A plan whose numbers pass one plaintext modulus computes modulo a product of primes. Each prime has a ring and keys of
 * its own, and each operation is done in every ring. By the Chinese remainder theorem the residues give the result, and
 * say nothing more than it does.
 */

import { inverse, product, reduce } from "../common/modular.ts";
import { isLevelled, type Plan, type PlanHeader, type Ring, ringOf } from "./plan.ts";

/** A plan has at most this many plaintext moduli. */
export const MOST_MODULI = 16;

export function ringsOf(header: PlanHeader): Ring[] {
  return isLevelled(header) ? [header.ring, ...(header.otherRings ?? [])] : [];
}

/** Gives what the plan's numbers are reduced by, which is zero for CKKS. */
export function wholeModulusOf(header: PlanHeader): bigint {
  const first = ringOf(header).plainModulus;
  return isLevelled(header) && header.otherRings ? product(ringsOf(header).map((ring) => ring.plainModulus)) : first;
}

/** Gives a header of one ring for each plaintext modulus, as an engine takes it. */
export function headersByModulus<Header extends PlanHeader>(header: Header): Header[] {
  if (!isLevelled(header) || !header.otherRings) return [header];
  return ringsOf(header).map((ring) => ({ ...header, ring, otherRings: undefined }));
}

export function plansByModulus<Header extends PlanHeader>(plan: Plan<Header>): Plan<Header>[] {
  return headersByModulus(plan.header).map((header) => ({ ...plan, header }));
}

/** The result takes a residue for each of these distinct primes, and gives the number from zero that has them all. */
export function combinerFor(primes: bigint[]): (residues: bigint[]) => bigint {
  const whole = product(primes);
  const weights = primes.map((prime) => (whole / prime) * inverse(whole / prime, prime));
  return (residues) =>
    reduce(
      residues.reduce((sum, residue, i) => sum + residue * weights[i], 0n),
      whole,
    );
}
