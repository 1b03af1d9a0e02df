/** Chebyshev series: fitting one to a function, and evaluating it with few multiplications in a row. */

import type { Interval } from "../meaning.ts";
import type { RealFunction } from "./functions.ts";

const HIGHEST_DEGREE = 127;
/** Far more nodes than the highest degree, so that the coefficients are those of the infinite series. */
const NODES = 1024;

export interface Series {
  domain: Interval<number>;
  /** Of T0, T1, … in the domain mapped to ±1. */
  coefficients: number[];
  /** The largest on a fine grid, relative to the largest value or to 1. */
  error: number;
}

/** The next of …, 0.75, 1, 1.5, 2, 3, 4, … going up or down. */
function onGrid(magnitude: number, direction: 1 | -1): number {
  const power = 2 ** Math.floor(Math.log2(magnitude));
  const steps = [power, 1.5 * power, 2 * power];
  return (
    (direction === 1 ? steps.find((step) => step >= magnitude) : steps.findLast((step) => step <= magnitude)) ??
    magnitude
  );
}

/** A round domain around the values seen. It is never narrow, or the polynomial would give away an input's value. */
function widened([least, most]: Interval<number>, { avoidsZero }: RealFunction): Interval<number> {
  if (avoidsZero && least > 0) return [onGrid(least / 1.5, -1), onGrid(most * 1.5, 1)];
  if (avoidsZero && most < 0) return [-onGrid(-least * 1.5, 1), -onGrid(-most / 1.5, -1)];
  const [low, high] = [-least, most].map((reach) => (reach > 0 ? onGrid(Math.max(reach, 1), 1) : 0));
  // A symmetric domain lets an odd or an even function drop half of its terms.
  return low > 0 && high > 0 && Math.max(low, high) <= 2 * Math.min(low, high)
    ? [-Math.max(low, high), Math.max(low, high)]
    : [0 - low, high || Number(low === 0)];
}

/** The shortest series whose error is at most 2^-bits, or else the longest allowed. */
export function fitSeries(real: RealFunction, seen: Interval<number>, bits: number): Series {
  const domain = widened(seen, real);
  const valueAt = (angle: number): number =>
    real.at((domain[0] * (1 - Math.cos(angle)) + domain[1] * (1 + Math.cos(angle))) / 2);
  const angles = Array.from({ length: NODES + 1 }, (_, i) => (Math.PI * i) / NODES);
  const values = angles.map(valueAt);
  const size = Math.max(1, ...values.map(Math.abs));
  const [residuals, coefficients] = [[...values], [] as number[]];
  for (let degree = 0; ; degree++) {
    const terms = angles.map((angle) => Math.cos(degree * angle));
    const sum = values.reduce((total, value, i) => total + (value * terms[i]) / (i % NODES === 0 ? 2 : 1), 0);
    const coefficient = (sum * (degree === 0 ? 1 : 2)) / NODES;
    // What is left of a term that cancels is rounding.
    coefficients.push(Math.abs(coefficient) < size * 2 ** -48 ? 0 : coefficient);
    for (let i = 0; i <= NODES; i++) residuals[i] -= coefficients[degree] * terms[i];
    const error = Math.max(...residuals.map(Math.abs)) / size;
    if ((degree > 0 && error <= 2 ** -bits) || degree === HIGHEST_DEGREE) return { domain, coefficients, error };
  }
}

/** Encrypted arithmetic on circuit nodes. `bound` is what a result's magnitude is known to stay within. */
export interface SeriesArithmetic {
  constant(value: number): number;
  add(a: number, b: number): number;
  subtract(a: number, b: number): number;
  multiply(a: number, b: number): number;
  bounded(node: number, bound: number): number;
}

/**
 * Splits at powers of two, as p = q·Tm + r, down to sums of the first few T. That takes about 2√degree
 * multiplications, and depth log2(degree) + 1.
 */
export function evaluateSeries(
  { domain: [least, most], coefficients }: Series,
  x: number,
  arithmetic: SeriesArithmetic,
): number {
  const { constant, add, subtract, multiply, bounded } = arithmetic;
  const centred = least === -most ? x : subtract(x, constant((least + most) / 2));
  const known = [
    constant(1),
    bounded(most - least === 2 ? centred : multiply(centred, constant(2 / (most - least))), 1),
  ];
  const chebyshev = (n: number): number => {
    if (known[n] === undefined) {
      const product = multiply(chebyshev(n >> 1), chebyshev(n - (n >> 1)));
      known[n] = bounded(subtract(add(product, product), known[n % 2]), 1);
    }
    return known[n];
  };
  const babySteps = 2 ** Math.ceil(Math.log2(coefficients.length) / 2);

  function evaluate(series: number[]): number {
    if (series.length <= babySteps) {
      const terms = series.flatMap((factor, n) =>
        factor === 0 ? [] : [n === 0 ? constant(factor) : multiply(chebyshev(n), constant(factor))],
      );
      return terms.length > 0 ? terms.reduce((sum, term) => add(sum, term)) : constant(0);
    }
    // T(m + j) = 2·Tm·Tj − T(m − j).
    const m = 2 ** Math.floor(Math.log2(series.length - 1));
    const quotient = series.slice(m).map((factor, j) => (j === 0 ? factor : 2 * factor));
    const remainder = series.slice(0, m).map((factor, n) => factor - (n > 0 ? (series[2 * m - n] ?? 0) : 0));
    return add(multiply(evaluate(quotient), chebyshev(m)), evaluate(remainder));
  }
  return bounded(evaluate(coefficients), magnitudeBound(coefficients));
}

export function magnitudeBound(coefficients: number[]): number {
  return coefficients.reduce((sum, factor) => sum + Math.abs(factor), 0);
}
