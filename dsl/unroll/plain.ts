/** Public arithmetic, as C++ does it, except that overflow wraps and a shift past the width is defined. */

import { DOUBLE, LONG, type Type } from "../check/types.ts";
import { invalid, type Span } from "../problem.ts";
import type { BinaryOperator } from "../syntax/ast.ts";
import type { Value } from "./machine.ts";

export type Binary = (left: Value, right: Value) => Value;
type Table<Left, Right = Left> = Partial<Record<BinaryOperator, (left: Left, right: Right) => number | bigint>>;

const COMPARISONS: Table<number | bigint> = {
  "==": (a, b) => (a === b ? 1 : 0),
  "!=": (a, b) => (a !== b ? 1 : 0),
  "<": (a, b) => (a < b ? 1 : 0),
  "<=": (a, b) => (a <= b ? 1 : 0),
  ">": (a, b) => (a > b ? 1 : 0),
  ">=": (a, b) => (a >= b ? 1 : 0),
};

const INTS: Table<number> = {
  "+": (a, b) => (a + b) | 0,
  "-": (a, b) => (a - b) | 0,
  "*": Math.imul,
  "/": (a, b) => (a / b) | 0,
  "%": (a, b) => (a % b) | 0,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => (b < 32 ? a << b : 0),
  ">>": (a, b) => a >> Math.min(b, 31),
  ">>>": (a, b) => (b < 32 ? (a >>> b) | 0 : 0),
};

const long = (value: bigint): bigint => BigInt.asIntN(64, value);
const longAmount = (amount: bigint | number): bigint => BigInt(amount < 64 ? amount : 64);

const LONGS: Table<bigint> = {
  "+": (a, b) => long(a + b),
  "-": (a, b) => long(a - b),
  "*": (a, b) => long(a * b),
  "/": (a, b) => long(a / b),
  "%": (a, b) => long(a % b),
  "&": (a, b) => long(a & b),
  "|": (a, b) => long(a | b),
  "^": (a, b) => long(a ^ b),
  "<<": (a, b) => long(a << longAmount(b)),
  ">>": (a, b) => long(a) >> longAmount(b),
  ">>>": (a, b) => long(BigInt.asUintN(64, a) >> longAmount(b)),
};

const DOUBLES: Table<number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};

export function requireShiftAmount(amount: Value, span: Span): number {
  if ((amount as number) < 0) invalid(span, `This shifts by ${amount}. A shift amount cannot be negative.`);
  return amount as number;
}

/** The checker has made sure that the operator applies to the type. */
export function plainBinary(operator: BinaryOperator, type: Type, span: Span): Binary {
  const table = type === DOUBLE ? DOUBLES : type === LONG ? LONGS : INTS;
  const apply = (COMPARISONS[operator] ?? table[operator]) as Binary;
  if (operator === "/" || operator === "%") {
    return (a, b) => (b ? apply(a, b) : invalid(span, "This divides by zero. Check the divisor first."));
  }
  if (operator === "<<" || operator === ">>" || operator === ">>>")
    return (a, b) => apply(a, requireShiftAmount(b, span));
  return apply;
}

export function plainUnary(operator: "-" | "~" | "!", type: Type): (operand: Value) => Value {
  if (operator === "!") return (a) => (a ? 0 : 1);
  if (type === LONG) return operator === "-" ? (a) => long(-(a as bigint)) : (a) => long(~(a as bigint));
  if (type === DOUBLE) return (a) => -(a as number);
  return operator === "-" ? (a) => -(a as number) | 0 : (a) => ~(a as number);
}
