/**
 * `log` and fractional powers, which turn a product into a sum or a product. A step multiplies the argument by a
 * factor that makes its interval over three times narrower, and a short series beside it undoes what the factor did.
 */

import type { Interval } from "../../common/meaning.ts";
import { evaluateSeries, fitSeries, type Series, seriesFor } from "./chebyshev.ts";
import { ARGUMENT, cheapest, Formula } from "./formula.ts";

/** The factor is this less z, for z up to 1. A smaller one would narrow more, and take a longer series to undo. */
const CONSTANT = 1.25;
/** The product peaks at 0.39, so doubling it brings it back to about 1. */
const RESCALE = 2;

interface Law {
  at(x: number): number;
  /** This is the error that is allowed over an interval, for an error of 1 in the result. */
  unit(interval: Interval<number>): number;
  join(formula: Formula, a: number, b: number): number;
}

function byFactors([least, most]: Interval<number>, bits: number, law: Law): Formula | undefined {
  const unit = 2 ** -Math.ceil(Math.log2(most));
  const intervals: Interval<number>[] = [[least * unit, most * unit]];
  for (let [low, high] = intervals[0]; high > 8 * low; intervals.push([low, high]))
    [low, high] = [RESCALE * Math.min(low * (CONSTANT - low), CONSTANT - 1), RESCALE * (CONSTANT / 2) ** 2];
  return cheapest(intervals.length, (rank) => {
    const count = intervals.length - 1 - rank;
    const [interval, tolerance] = [intervals[count], 2 ** -bits / (count + 1)];
    const undone = (z: number): number => law.at(1 / (RESCALE * (CONSTANT - z)));
    const undo = fitSeries(undone, [0, 1], tolerance * law.unit([0.4, 2]), 128) as Series;
    const whole: Interval<number> = [interval[0] / unit, interval[1] / unit];
    return seriesFor((z) => law.at(z / unit), interval, tolerance * law.unit(whole), 1).map(
      (series) =>
        new Formula((formula) => {
          let z = formula.scale(ARGUMENT, unit);
          const parts: number[] = [];
          for (let i = 0; i < count; i++) {
            parts.push(evaluateSeries(formula, undo, z));
            z = formula.scale(formula.multiply(z, formula.subtract(formula.constant(CONSTANT), z)), RESCALE);
          }
          return [...parts, evaluateSeries(formula, series, z)].reduce((a, b) => law.join(formula, a, b));
        }),
    );
  });
}

/** Its error is at most 2^-bits. */
export function logarithm(domain: Interval<number>, bits: number): Formula | undefined {
  return byFactors(domain, bits, { at: Math.log, unit: () => 1, join: (formula, a, b) => formula.add(a, b) });
}

/** It is accurate relative to its value. Where the argument reaches zero it is x·x^(exponent − 1), which is 0 there. */
export function power(
  domain: Interval<number>,
  exponent: number,
  bits: number,
  reachesZero: boolean,
): Formula | undefined {
  const at = (x: number): number => x ** (exponent - Number(reachesZero));
  const unit = (interval: Interval<number>): number => Math.min(...interval.map(at));
  const inner = byFactors(domain, bits, { at, unit, join: (formula, a, b) => formula.multiply(a, b) });
  return inner && reachesZero
    ? new Formula((formula) => formula.multiply(formula.inline(inner, ARGUMENT), ARGUMENT))
    : inner;
}
