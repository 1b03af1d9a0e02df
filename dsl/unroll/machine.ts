import type { CircuitBuilder } from "../circuit/builder.ts";
import type { Limits } from "../limits.ts";
import { pastLimit, type Span } from "../problem.ts";

/** A boolean (0 or 1), an int, a double or a node of the circuit; a 64-bit integer; or an array. */
export type Value = number | bigint | Value[];

/** This many array elements or operators cost as much as one statement, so that no statement is unboundedly slow. */
const BULK_PER_STEP = 16;

/** The state of a program while its public part runs. */
export class Machine {
  readonly variables: Value[];
  private steps = 0;
  private elements = 0;

  constructor(
    variableCount: number,
    readonly circuit: CircuitBuilder,
    private readonly limits: Limits,
  ) {
    this.variables = new Array(variableCount).fill(0);
  }

  step(span: Span): void {
    if (++this.steps > this.limits.steps) {
      pastLimit(span, this.limits.steps, "public steps", "Check that the loop ends, or loop fewer times.");
    }
  }

  chargeBulk(amount: number): void {
    this.steps += Math.floor(amount / BULK_PER_STEP);
  }

  /** Before an array of `length` elements is made. */
  allocate(length: number, span: Span): void {
    this.requireRoom(length, span);
    this.chargeBulk(length);
  }

  storeArray(slot: number, array: Value[], span: Span): void {
    const previous = this.variables[slot];
    this.elements += array.length - (Array.isArray(previous) ? previous.length : 0);
    this.requireRoom(this.elements, span);
    this.variables[slot] = array;
  }

  private requireRoom(elements: number, span: Span): void {
    if (elements > this.limits.arrayElements) {
      pastLimit(span, this.limits.arrayElements, "array elements", "Use smaller arrays.");
    }
  }
}
