/**
 * Reciprocals and roots by Goldschmidt's method, accurate relative to their value. Each step multiplies the argument by
 * a factor that draws its interval together, and the result by the same factor. The factor's constant is chosen for
 * the interval at hand, so that both ends land on one point, which doubles the gain of the textbook's step.
 */

import type { Interval } from "../../common/meaning.ts";
import { evaluateSeries, seriesFor } from "./chebyshev.ts";
import { ARGUMENT, cheapest, Formula } from "./formula.ts";

/** In one step, z becomes z·(constant − z)^power·rescale. */
interface Contraction {
  constant: number;
  /** A power of two that brings z back to about 1. */
  rescale: number;
  /** What z lies in before it. */
  interval: Interval<number>;
}

/** The top of an interval stays this far from the factor's zero, where a little noise would turn the sign. */
const MARGIN = 2 ** -6;

/** The power of 2^power that brings a magnitude to 1 or just below. */
function unitFor(magnitude: number, power: 1 | 2): number {
  return 2 ** (-power * Math.ceil(Math.log2(magnitude) / power));
}

/** The steps after which z^(1/power) is constant to within 2^-bits, and the interval that z then lies in. */
function contractions([least, most]: Interval<number>, power: 1 | 2, bits: number): [Contraction[], Interval<number>] {
  const steps: Contraction[] = [];
  let [low, high] = [least, most].map((end) => end * unitFor(most, power));
  do {
    const lower = Math.max(low, high * MARGIN ** power);
    const constant = lower + high + (power === 2 ? Math.sqrt(lower * high) : 0);
    const next = (z: number): number => z * (constant - z) ** power;
    const peak = next(constant / (power + 1));
    const rescale = unitFor(peak, power);
    steps.push({ constant, rescale, interval: [low, high] });
    [low, high] = [next(low) * rescale, peak * rescale];
  } while ((high - low) / (high + low) / power > 2 ** -bits);
  return [steps, [low, high]];
}

/** Returns y·Π(constant − z) over the steps, and on demand the z that follows them. */
function iterate(formula: Formula, steps: Contraction[], power: 1 | 2, z: number, y: number): [number, () => number] {
  let [product, next] = [y, (): number => z];
  for (const { constant, rescale } of steps) {
    const current = next();
    const factor = formula.subtract(formula.constant(constant), current);
    product = formula.multiply(product, factor);
    next = () =>
      formula.scale(formula.multiply(current, power === 1 ? factor : formula.multiply(factor, factor)), rescale);
  }
  return [product, next];
}

function gainOf(steps: Contraction[], unit: number): number {
  return steps.reduce((gain, { rescale }) => gain * rescale, unit);
}

/** A step takes one level and covers a range four times as wide, which no polynomial of that depth can better. */
export function reciprocal([least, most]: Interval<number>, bits: number): Formula {
  const magnitudes: Interval<number> = least > 0 ? [least, most] : [-most, -least];
  const unit = Math.sign(least) * unitFor(magnitudes[1], 1);
  const [steps, [low, high]] = contractions(magnitudes, 1, bits);
  return new Formula((formula) => {
    const start = formula.constant((gainOf(steps, unit) * 2) / (low + high));
    return iterate(formula, steps, 1, formula.scale(ARGUMENT, unit), start)[0];
  });
}

/** A step takes two levels and covers 6.75 times the range. A series may take over once the range is narrow. */
function roots(domain: Interval<number>, bits: number, isInverse: boolean): Formula {
  const unit = unitFor(domain[1], 2);
  const [steps, [low, high]] = contractions(domain, 2, bits);
  const begin = (formula: Formula, count: number, factor: number): [number, () => number] => {
    const gain = Math.sqrt(gainOf(steps.slice(0, count), unit)) * factor;
    const start = isInverse ? formula.constant(gain) : formula.scale(ARGUMENT, gain);
    return iterate(formula, steps.slice(0, count), 2, formula.scale(ARGUMENT, unit), start);
  };
  return cheapest(steps.length + 1, (rank) => {
    const count = steps.length - rank;
    if (rank === 0) return [new Formula((formula) => begin(formula, count, 2 / (low ** 0.5 + high ** 0.5))[0])];
    const { interval } = steps[count];
    return seriesFor((z) => z ** -0.5, interval, 2 ** -bits * interval[1] ** -0.5, 1).map(
      (series) =>
        new Formula((formula) => {
          const [product, next] = begin(formula, count, 1);
          return formula.multiply(product, evaluateSeries(formula, series, next()));
        }),
    );
  }) as Formula;
}

export function inverseRoot(domain: Interval<number>, bits: number): Formula {
  return roots(domain, bits, true);
}

/** As x / √x it is 0 at 0, and below the domain it is off by less than the root of the domain's least. */
export function root(domain: Interval<number>, bits: number, reachesZero: boolean): Formula {
  const direct = reachesZero ? [] : seriesFor(Math.sqrt, domain, 2 ** -bits * Math.sqrt(domain[0]), 1);
  const others = direct.map((series) => new Formula((formula) => evaluateSeries(formula, series, ARGUMENT)));
  return cheapest(1, () => [roots(domain, bits, false), ...others]) as Formula;
}
