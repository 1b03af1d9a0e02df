/** Finds the polynomial through evenly spaced points, modulo a number whose prime factors exceed its degree. */

import { balanced } from "../../../common/balanced.ts";
import { bitLength, inverse, power, reduce } from "../../../common/modular.ts";

/** Coefficients, from the lowest. */
type Polynomial = bigint[];

/**
 * Adds up products of polynomials. Each is written as the digits of one integer (Kronecker), so that the runtime's fast
 * multiplication does the work.
 */
function sumOfProducts(pairs: [Polynomial, Polynomial][], p: bigint): Polynomial {
  const length = Math.max(...pairs.map(([a, b]) => a.length + b.length - 1));
  const digits = Math.ceil(bitLength(p * p * BigInt(pairs.length * length)) / 4);
  const packed = (polynomial: Polynomial): bigint =>
    BigInt(`0x${polynomial.reduce((text, each) => each.toString(16).padStart(digits, "0") + text, "")}`);
  const sum = pairs.reduce((total, [a, b]) => total + packed(a) * packed(b), 0n);
  const text = sum.toString(16).padStart(length * digits, "0");
  return Array.from(
    { length },
    (_, i) => BigInt(`0x${text.slice((length - i - 1) * digits, (length - i) * digits)}`) % p,
  );
}

/**
 * Gives the polynomial that is `values[j]` at first + j·step. Lagrange's form is M(x)·Σ w_j·y_j / (x − x_j), with
 * M(x) = Π (x − x_j), and those fractions are added up in a tree.
 */
export function interpolate(first: bigint, step: bigint, values: bigint[], p: bigint): Polynomial {
  const degree = values.length - 1;
  const factorial = values.reduce((product, _, j) => (product * BigInt(j || 1)) % p, 1n);
  // These are 1/j!, for w_j = ±1 / (j!·(degree − j)!·step^degree).
  const inverses = new Array<bigint>(degree + 1).fill(inverse(factorial, p));
  for (let j = degree; j > 0; j--) inverses[j - 1] = (inverses[j] * BigInt(j)) % p;
  const scale = inverse(power(step, BigInt(degree), p), p);
  const fractions = values.map((value, j): [Polynomial, Polynomial] => [
    [reduce(((degree - j) % 2 ? -value : value) * scale * inverses[j] * inverses[degree - j], p)],
    [reduce(-first - BigInt(j) * step, p), 1n],
  ]);
  return balanced(fractions, ([a, b], [c, d]): [Polynomial, Polynomial] => [
    sumOfProducts(
      [
        [a, d],
        [c, b],
      ],
      p,
    ),
    sumOfProducts([[b, d]], p),
  ])[0];
}
