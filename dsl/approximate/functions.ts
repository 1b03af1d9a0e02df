import type { Interval } from "../meaning.ts";

export interface RealFunction {
  at(x: number): number;
  /** Where it is not monotonic: what its values lie in. */
  bounds?: Interval<number>;
  /** What it needs of its argument, if this domain does not give that. */
  fault?(domain: Interval<number>): string | undefined;
  /** Polynomials follow it badly near zero, so its domain is not widened to there. */
  avoidsZero?: boolean;
}

export const FUNCTIONS: Record<string, RealFunction> = {
  sigmoid: { at: (x) => 1 / (1 + Math.exp(-x)) },
  exp: { at: Math.exp },
  sin: { at: Math.sin, bounds: [-1, 1] },
  cos: { at: Math.cos, bounds: [-1, 1] },
  sqrt: {
    at: Math.sqrt,
    fault: ([least]) => (least < 0 ? "A square root needs a number that is not negative" : undefined),
    avoidsZero: true,
  },
  reciprocal: {
    at: (x) => 1 / x,
    fault: ([least, most]) =>
      least <= 0 && most >= 0 ? "An encrypted divisor must stay on one side of zero" : undefined,
    avoidsZero: true,
  },
};
