/** `exp`, `sin`, `cos`, `sigmoid` and `tanh`: a short series on a reduced argument, or a longer one on the argument itself. */

import { FUNCTIONS } from "../../circuit/functions.ts";
import type { Interval } from "../../common/meaning.ts";
import { evaluateSeries, seriesFor } from "./chebyshev.ts";
import { ARGUMENT, cheapest, Formula } from "./formula.ts";

/** How often a width can be halved before it is below 1, where a series has a handful of terms. */
function halvingsOf([least, most]: Interval<number>): number {
  return Math.max(0, Math.ceil(Math.log2(most - least)));
}

/** exp(x) is 2^m·exp((x − m·ln 2) / 2^k), squared k times. It is accurate relative to its value. */
export function exponential(domain: Interval<number>, bits: number): Formula | undefined {
  const most = halvingsOf(domain);
  const exponent = Math.max(-1000, Math.min(Math.round(domain[1] / Math.LN2), 1000));
  return cheapest(most + 1, (rank) => {
    const squarings = most - rank;
    const reduced = (x: number): number => Math.exp((x - exponent * Math.LN2) / 2 ** squarings);
    // A series that spans more than this would leave its smallest values to cancellation.
    if ((domain[1] - domain[0]) / 2 ** squarings > 8) return [];
    return seriesFor(reduced, domain, 2 ** -(bits + squarings) * reduced(domain[0]), 0).map(
      (series) =>
        new Formula((formula) => {
          let power = evaluateSeries(formula, series, ARGUMENT);
          for (let i = 0; i < squarings; i++) power = formula.multiply(power, power);
          return formula.scale(power, 2 ** exponent);
        }),
    );
  });
}

/** cos(2u) is 2·cos(u)² − 1, which can quadruple an error. A sine is a cosine a quarter of a turn later. */
export function wave(name: "sin" | "cos", domain: Interval<number>, bits: number): Formula | undefined {
  const most = halvingsOf(domain);
  const turns = Math.round((domain[0] + domain[1]) / (4 * Math.PI));
  const phase = 2 * Math.PI * turns + (name === "sin" ? Math.PI / 2 : 0);
  return cheapest(most + 1, (rank) => {
    const doublings = most - rank;
    const reduced = doublings === 0 ? FUNCTIONS[name].at : (x: number) => Math.cos((x - phase) / 2 ** doublings);
    return seriesFor(reduced, domain, 2 ** -(bits + 2 * doublings)).map(
      (series) =>
        new Formula((formula) => {
          let cosine = evaluateSeries(formula, series, ARGUMENT);
          for (let i = 0; i < doublings; i++) {
            const square = formula.multiply(cosine, cosine);
            cosine = formula.shift(formula.add(square, square), -1);
          }
          return cosine;
        }),
    );
  });
}

/** In one step, u becomes u·(constant − u²)·rescale, which is at most `reach` in magnitude. */
interface Fold {
  constant: number;
  rescale: number;
  reach: number;
}

/** Each step keeps the order of all within ±edge, and leaves all beyond it still beyond its image. */
function foldsOf(reach: number, edge: number): Fold[] {
  const folds: Fold[] = [];
  for (let [top, low] = [reach, edge]; top > 2.5 * low; ) {
    const lower = Math.max(low, top / 64);
    const constant = top * top + top * lower + lower * lower;
    const peak = 2 * (constant / 3) ** 1.5;
    const rescale = 2 ** -Math.ceil(Math.log2(peak));
    [top, low] = [peak * rescale, low * (constant - low * low) * rescale];
    folds.push({ constant, rescale, reach: top });
  }
  return folds;
}

/** The argument nearest zero that the folds take to `u`, by the trigonometric solution of the cubic. */
function unfolded(folds: Fold[], u: number): number {
  return folds.reduceRight(
    (image, { constant, reach }) =>
      2 * Math.sqrt(constant / 3) * Math.sin(Math.asin(Math.max(-1, Math.min(image / reach, 1))) / 3),
    u,
  );
}

/**
 * Beyond some edge the sigmoid is 0 or 1 to within the tolerance, so it does no harm to fold all of that inwards. A
 * fold takes two levels and shortens the range 2.6 times. The series then follows the sigmoid of the unfolded argument.
 */
export function sigmoid(domain: Interval<number>, bits: number): Formula | undefined {
  const reach = Math.max(-domain[0], domain[1]);
  const all = foldsOf(reach, (bits + 3) * Math.LN2);
  return cheapest(all.length + 1, (rank) => {
    const folds = all.slice(0, all.length - rank);
    const last = folds.at(-1);
    const at = (u: number): number => FUNCTIONS.sigmoid.at(unfolded(folds, u));
    return seriesFor(at, last ? [-last.reach, last.reach] : domain, 2 ** -bits * (last ? 0.75 : 1)).map(
      (series) =>
        new Formula((formula) => {
          const folded = folds.reduce((u, { constant, rescale }) => {
            const factor = formula.subtract(formula.constant(constant), formula.multiply(u, u));
            return formula.scale(formula.multiply(u, factor), rescale);
          }, ARGUMENT);
          return evaluateSeries(formula, series, folded);
        }),
    );
  });
}

/** tanh(x) is 2·sigmoid(2x) − 1. */
export function hyperbolicTangent([least, most]: Interval<number>, bits: number): Formula | undefined {
  const inner = sigmoid([2 * least, 2 * most], bits + 1);
  return (
    inner &&
    new Formula((formula) => formula.shift(formula.scale(formula.inline(inner, formula.scale(ARGUMENT, 2)), 2), -1))
  );
}
