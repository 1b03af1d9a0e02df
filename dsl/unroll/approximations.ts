/** `sin`, `sqrt` and their like on encrypted reals. */

import {
  evaluateSeries,
  fitSeries,
  magnitudeBound,
  type Series,
  type SeriesArithmetic,
} from "../approximate/chebyshev.ts";
import { FUNCTIONS } from "../approximate/functions.ts";
import { ENC_BOOL, sizedType, type Type } from "../check/types.ts";
import type { CircuitBuilder } from "../circuit/builder.ts";
import { Op } from "../circuit/circuit.ts";
import type { Sized } from "../meaning.ts";
import type { Span } from "../problem.ts";
import { fixedProduct, withDoubleFraction } from "./encrypted.ts";
import type { Machine } from "./machine.ts";

export const DEFAULT_APPROXIMATION_BITS = 12;

function arithmeticIn(circuit: CircuitBuilder, type: Sized | undefined, span: Span, x: number): SeriesArithmetic {
  return {
    constant: (value) => circuit.constant(type ? BigInt(Math.round(value * 2 ** type.fraction)) : value, type, span),
    add: (a, b) => circuit.node(Op.add, type, span, a, b),
    subtract: (a, b) => circuit.node(Op.subtract, type, span, a, b),
    multiply: (a, b) => (type ? fixedProduct(circuit, type, span, a, b) : circuit.node(Op.multiply, type, span, a, b)),
    bounded(node, bound) {
      if (!type && node !== x) circuit.bounds.set(node, [-bound, bound]);
      return node;
    },
  };
}

/** Works in a wider type, so that the rounding of each step stays below the result's last bit. */
function fixedSeries(circuit: CircuitBuilder, series: Series, type: Sized, span: Span, x: number): number {
  const bitsOf = (size: number): number => Math.ceil(Math.log2(Math.max(size, 1)));
  const { coefficients, domain } = series;
  const [reach, size] = [Math.max(...domain.map(Math.abs)), magnitudeBound(coefficients)];
  const fraction =
    type.fraction +
    2 +
    bitsOf(coefficients.length * Math.max(size, 1) * Math.max(reach, 1)) +
    bitsOf(1 / (domain[1] - domain[0]));
  // Each split of the series doubles the quotient's coefficients, and there are at most log2(degree) / 2 in a row.
  const whole = 2 + bitsOf(Math.max(reach, 2, 2 / (domain[1] - domain[0]), size * Math.sqrt(coefficients.length)));
  const working = sizedType(whole + fraction, true, fraction).sized;
  const widened = circuit.node(Op.convert, working, span, x);
  return circuit.node(
    Op.convert,
    type,
    span,
    evaluateSeries(series, widened, arithmeticIn(circuit, working, span, widened)),
    1,
  );
}

/** Bit by bit, as on paper, which is exact and cheaper than a polynomial. A negative number gives 0. */
function fixedRoot(circuit: CircuitBuilder, type: Sized, span: Span, x: number): number {
  const wide = withDoubleFraction(type);
  const make = (op: Op, ...operands: [number, number?, number?]): number =>
    circuit.node(op, op === Op.lessOrEqual ? ENC_BOOL.sized : wide, span, ...operands);
  const [zero, radicand] = [circuit.constant(0n, wide, span), make(Op.convert, x)];
  let [rest, root] = [make(Op.select, make(Op.lessOrEqual, zero, radicand), radicand, zero), zero];
  for (let place = 2 * ((wide.width - 3) >> 1); place >= 0; place -= 2) {
    const bit = circuit.constant(1n << BigInt(place), wide, span);
    const trial = make(Op.or, root, bit);
    const fits = make(Op.lessOrEqual, trial, rest);
    rest = make(Op.select, fits, make(Op.subtract, rest, trial), rest);
    root = make(Op.or, make(Op.shiftRight, root, 1), make(Op.select, fits, bit, zero));
  }
  return circuit.node(Op.convert, type, span, make(Op.shiftLeft, root, type.fraction));
}

export function callOnReal(machine: Machine, name: string, { sized }: Type, span: Span): (x: number) => number {
  const {
    circuit,
    surroundings: { domains, approximationBits },
  } = machine;
  if (sized && name === "sqrt") return (x) => fixedRoot(circuit, sized, span, x);
  if (sized && name === "reciprocal") {
    return (x) =>
      circuit.node(
        Op.divideDown,
        sized,
        span,
        circuit.constant(1n << BigInt(2 * sized.fraction), withDoubleFraction(sized), span),
        x,
      );
  }
  let site: number | undefined;
  let series: Series | undefined;
  return (x) => {
    site ??= circuit.sites.push({ name, span }) - 1;
    if (!domains) return circuit.node(Op.approximate, sized, span, x, site);
    const bits = approximationBits ?? Math.min(sized?.fraction ?? DEFAULT_APPROXIMATION_BITS, 40);
    series ??= fitSeries(FUNCTIONS[name], domains[site], bits);
    if (series.error > 2 ** -bits) {
      const reached = `From ${series.domain[0]} to ${series.domain[1]}, the longest polynomial for \`${name}\` is off by up to ${series.error.toPrecision(2)} of its largest value`;
      machine.warn(
        span,
        `${reached}, more than 2^-${bits}. Narrow the argument's range, or ask for less with \`--param approximation\`.`,
      );
    }
    return sized
      ? fixedSeries(circuit, series, sized, span, x)
      : evaluateSeries(series, x, arithmeticIn(circuit, undefined, span, x));
  };
}
