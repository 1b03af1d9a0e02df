import { BOOLEAN, DOUBLE, INT, isReal, LONG, type Type } from "../check/types.ts";
import type { Scalar } from "../meaning.ts";
import { invalid, type Span } from "../problem.ts";
import type { Machine, Value } from "./machine.ts";

export type Conversion = (value: Value) => Value;

/** A plain value as it enters the circuit or a report. */
export function scalarOf(value: Value, real: boolean, span: Span): Scalar {
  if (!real) return BigInt(value as Scalar);
  if (!Number.isFinite(Number(value))) invalid(span, "This value overflows a double. Scale the numbers down.");
  // Adding zero turns −0 into 0, which is how JSON would print it.
  return Number(value) + 0;
}

function toPlain(from: Type, to: Type): Conversion | undefined {
  if (to === BOOLEAN) return (value) => (value ? 1 : 0);
  if (to === LONG) return (value) => BigInt(value as number);
  if (from === LONG && to === INT) return (value) => Number(BigInt.asIntN(32, value as bigint));
  return from === LONG && to === DOUBLE ? Number : undefined;
}

/** Undefined where the value stays as it is. An array is always copied. */
export function conversion(
  machine: Machine,
  from: Type,
  to: Type,
  stored: boolean,
  span: Span,
): Conversion | undefined {
  const { circuit } = machine;
  if (from.kind === "array" && to.kind === "array") {
    const each = conversion(machine, from.element, to.element, stored, span);
    return (array) => {
      const items = array as Value[];
      machine.allocate(items.length, span);
      return each ? items.map((item) => each(item)) : items.slice();
    };
  }
  if (from === to) return undefined;
  if (to.kind === "plain") return toPlain(from, to);
  const scalar = (value: Value): Scalar => scalarOf(value, isReal(to), span);
  if (from.kind === "array") return (array) => circuit.input((array as Value[]).map(scalar), span);
  return stored ? (value) => circuit.input(scalar(value), span) : (value) => circuit.constant(scalar(value), span);
}
