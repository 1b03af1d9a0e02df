/** The functions on reals, as mathematics defines them. */

import type { Interval } from "../common/meaning.ts";

export interface RealFunction {
  at(x: number): number;
  /** What a bounded function's values lie in. */
  bounds?: Interval<number>;
  /** What it needs of its argument, if this domain does not give that. */
  fault?(domain: Interval<number>): string | undefined;
}

export const FUNCTIONS: Record<string, RealFunction> = {
  sigmoid: { at: (x) => 1 / (1 + Math.exp(-x)), bounds: [0, 1] },
  exp: { at: Math.exp },
  sin: { at: Math.sin, bounds: [-1, 1] },
  cos: { at: Math.cos, bounds: [-1, 1] },
  sqrt: {
    at: Math.sqrt,
    fault: ([least]) => (least < 0 ? "A square root needs a number that is not negative" : undefined),
  },
  reciprocal: {
    at: (x) => 1 / x,
    fault: ([least, most]) =>
      least <= 0 && most >= 0 ? "An encrypted divisor must stay on one side of zero" : undefined,
  },
};

/** An interval that holds the function's values over a domain. */
export function imageOf(name: string, [least, most]: Interval<number>): Interval<number> {
  const { at, bounds } = FUNCTIONS[name];
  if (bounds && name !== "sigmoid") return bounds;
  return [Math.min(at(least), at(most)), Math.max(at(least), at(most))];
}
