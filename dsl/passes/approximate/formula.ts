/** A few sums and products on one argument, which stand for a function. It is built once, and copied for each call. */

import { Op } from "../../circuit/circuit.ts";
import { hullOf, type Interval } from "../../common/meaning.ts";

export type Step =
  | { op: Op.input }
  | { op: Op.constant; value: number }
  | { op: Op.add | Op.subtract | Op.multiply; a: number; b: number };

/** The step that is the argument. */
export const ARGUMENT = 0;

/** The steps of an approximation swing between their extremes many times, so this many points come close to them. */
const MEASURED_POINTS = 64;

export function isPowerOfTwo(value: number): boolean {
  return value !== 0 && 2 ** Math.round(Math.log2(Math.abs(value))) === Math.abs(value);
}

export class Formula {
  readonly steps: Step[] = [{ op: Op.input }];
  readonly result: number;
  /** By step: the levels that it takes. A whole factor or a power of two takes none. */
  private readonly depths = [0];
  private products = 0;
  private scalings = 0;

  constructor(build: (formula: Formula) => number) {
    this.result = build(this);
  }

  private push(step: Step, depth: number): number {
    this.depths.push(depth);
    return this.steps.push(step) - 1;
  }

  depthOf(step: number): number {
    return this.depths[step];
  }

  constant(value: number): number {
    return this.push({ op: Op.constant, value }, 0);
  }

  add(a: number, b: number): number {
    return this.push({ op: Op.add, a, b }, Math.max(this.depths[a], this.depths[b]));
  }

  subtract(a: number, b: number): number {
    return this.push({ op: Op.subtract, a, b }, Math.max(this.depths[a], this.depths[b]));
  }

  shift(a: number, addend: number): number {
    return addend === 0 ? a : this.add(a, this.constant(addend));
  }

  scale(a: number, factor: number): number {
    if (factor === 1) return a;
    const takesLevel = Number(!Number.isSafeInteger(factor) && !isPowerOfTwo(factor));
    this.scalings += takesLevel;
    return this.push({ op: Op.multiply, a, b: this.constant(factor) }, this.depths[a] + takesLevel);
  }

  multiply(a: number, b: number): number {
    const first = this.steps[a];
    if (first.op === Op.constant) return this.scale(b, first.value);
    this.products++;
    return this.push({ op: Op.multiply, a, b }, Math.max(this.depths[a], this.depths[b]) + 1);
  }

  /** Applies another formula to a step of this one. */
  inline(other: Formula, argument: number): number {
    const made: number[] = [];
    for (const step of other.steps) {
      if (!("a" in step)) made.push("value" in step ? this.constant(step.value) : argument);
      else if (step.op === Op.add) made.push(this.add(made[step.a], made[step.b]));
      else if (step.op === Op.subtract) made.push(this.subtract(made[step.a], made[step.b]));
      else if (other.steps[step.b].op === Op.constant) made.push(this.multiply(made[step.b], made[step.a]));
      else made.push(this.multiply(made[step.a], made[step.b]));
    }
    return made[other.result];
  }

  /**
   * Each level adds a prime and in time doubles the ring, so all of a program's work grows with about the square of its
   * depth. The rest of the program is taken to be 3 levels and 10 products.
   */
  get cost(): number {
    return (this.depths[this.result] + 3) ** 2 * (this.products + this.scalings / 8 + 10);
  }

  /** Gives the value of each step. */
  valuesAt(x: number): number[] {
    const values: number[] = [];
    for (const step of this.steps) {
      if (!("a" in step)) values.push("value" in step ? step.value : x);
      else if (step.op === Op.multiply) values.push(values[step.a] * values[step.b]);
      else values.push(values[step.a] + (step.op === Op.add ? values[step.b] : -values[step.b]));
    }
    return values;
  }

  /** By step: its extremes over a domain, measured at the ends and at points that crowd towards them. */
  extremesOver([least, most]: Interval<number>): Interval<number>[] {
    const runs = Array.from({ length: MEASURED_POINTS + 1 }, (_, i) => {
      // The power keeps the points off the angles at which a Chebyshev polynomial could have a zero each time.
      const share = (1 - Math.cos(Math.PI * (i / MEASURED_POINTS) ** 1.1)) / 2;
      return this.valuesAt(least * (1 - share) + most * share);
    });
    return this.steps.map((_, step) => hullOf(runs.map((values) => values[step])));
  }
}

/** The lowest rank has the most reduced argument, so once a rank has no candidate, those after it have none either. */
export function cheapest(count: number, candidatesAt: (rank: number) => Formula[]): Formula | undefined {
  let best: Formula | undefined;
  for (let rank = 0; rank < count; rank++) {
    const candidates = candidatesAt(rank);
    if (candidates.length === 0 && best) break;
    for (const candidate of candidates) if (!best || candidate.cost < best.cost) best = candidate;
  }
  return best;
}
