/**
 * Where the declared ranges leave a comparison few cases, it is the polynomial through those alone. For a vote from 0
 * to 3, `vote == 2` has degree 3, where the polynomial for every residue has degree p − 1.
 */

import { type Circuit, type Op, operandsOf } from "../../../circuit/circuit.ts";
import { exact } from "../../../clear/integers.ts";
import { intervalsOf, WIDEST_EXACT } from "../../../clear/node-intervals.ts";
import type { Interval } from "../../../common/meaning.ts";
import { inverse, reduce } from "../../../common/modular.ts";
import { powersOf } from "./comparisons.ts";
import type { Residues, Term } from "./residues.ts";

/** Each power is a product, so past this degree the general polynomials are no more work. */
const MOST_DEGREE = 32n;

/** Gives the coefficients from the lowest, by Newton's differences on consecutive points. */
function interpolate([least, most]: Interval<bigint>, at: (z: bigint) => bigint, p: bigint): bigint[] {
  let differences = Array.from({ length: Number(most - least) + 1 }, (_, i) => at(least + BigInt(i)));
  let [sum, basis] = [differences.map(() => 0n), differences.map((_, i) => BigInt(i === 0))];
  for (let k = 0n; differences.length > 0; k++) {
    sum = sum.map((each, i) => reduce(each + differences[0] * basis[i], p));
    const share = inverse(k + 1n, p);
    basis = basis.map((each, i, old) => reduce(((old[i - 1] ?? 0n) - (least + k) * each) * share, p));
    differences = differences.slice(1).map((each, i) => each - differences[i]);
  }
  return sum;
}

/** The result lowers one comparison of exact integers, or gives undefined if that has too many cases. */
export function narrowComparer(
  circuit: Circuit,
  residues: Residues,
): (node: number, a: Term, b: Term) => Term | undefined {
  const intervals = intervalsOf(circuit, WIDEST_EXACT).intervals;
  // A value that is compared with several constants has its powers made once.
  const powers = new Map<Term, ReturnType<typeof powersOf>>();
  return (node, a, b) => {
    const [first, second] = operandsOf(circuit, node).map((operand) => intervals[operand]);
    const [isFirstKnown, isSecondKnown] = [first, second].map(([least, most]) => least === most);
    let cases: Interval<bigint> = [first[0] - second[1], first[1] - second[0]];
    if (isFirstKnown || isSecondKnown) cases = isSecondKnown ? first : second;
    const degree = cases[1] - cases[0];
    if (degree > MOST_DEGREE || 2n * degree > residues.modulus) return undefined;
    const z = isSecondKnown ? a : isFirstKnown ? b : residues.subtract(a, b);
    const pairAt = (x: bigint): bigint[] => (isSecondKnown ? [x, second[0]] : isFirstKnown ? [first[0], x] : [x, 0n]);
    const raise = powers.get(z) ?? powersOf(residues, z);
    powers.set(z, raise);
    return interpolate(cases, (x) => exact(circuit.ops[node] as Op, pairAt(x), 0), residues.modulus).reduce<Term>(
      (sum, factor, i) => residues.add(sum, i === 0 || !factor ? factor : residues.multiply(raise(BigInt(i)), factor)),
      0n,
    );
  };
}
