/**
 * Public arithmetic, as C++ does it, except that overflow wraps and a shift past the width is defined. An `int` is a
 * number, or a bigint if it comes from an input past 32 bits. What is computed from such a one never wraps.
 */

import { WIDEST_INTEGER } from "../../common/meaning.ts";
import { invalid, type Span } from "../../common/problem.ts";
import type { BinaryOperator } from "../syntax/ast.ts";
import { DOUBLE, LONG, type Type } from "./types.ts";

/** A boolean (0 or 1), an int, a double or a node of the circuit; a 64-bit integer; or the parts of an array or a struct. */
export type Value = number | bigint | Value[];

export type Binary = (left: Value, right: Value) => Value;
type Integers = { hasLongInputs: boolean };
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

const longAmount = (amount: bigint | number): bigint => BigInt(amount < 64 ? amount : 64);

/** These results are exact, and not yet brought into 64 bits. */
const LONGS: Table<bigint> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => a << longAmount(b),
  ">>": (a, b) => BigInt.asIntN(64, a) >> longAmount(b),
  ">>>": (a, b) => BigInt.asIntN(64, BigInt.asUintN(64, a) >> longAmount(b)),
};

/** A program that was given an integer past 32 bits counts with it, so there a wrap would be a wrong answer. */
export function inLong({ hasLongInputs }: Integers, value: bigint, span: Span): bigint {
  const wrapped = BigInt.asIntN(64, value);
  if (hasLongInputs && wrapped !== value)
    invalid(span, `This comes to ${value}, past the 64 bits of a public integer. Use a double, or smaller units.`);
  return wrapped;
}

/** Only a literal, or arithmetic on one, is past 64 bits. */
function isWide(value: bigint): boolean {
  return value >= 0x10000000000000000n || value <= -0x10000000000000000n;
}

/** Arithmetic on a literal past 64 bits is exact. */
function onWide(operator: BinaryOperator, a: bigint, b: bigint, span: Span): bigint {
  const amount = b > WIDEST_INTEGER ? BigInt(WIDEST_INTEGER) : b;
  if (operator === ">>>" && a < 0n)
    invalid(span, "A negative number past 64 bits has no top bit to shift zeros into. Use `>>`.");
  const value =
    operator === "<<" ? a << amount : operator.startsWith(">>") ? a >> amount : (LONGS[operator]?.(a, b) as bigint);
  if (value !== BigInt.asIntN(WIDEST_INTEGER + 1, value))
    invalid(span, `This comes to more than ${WIDEST_INTEGER} bits, which no type holds. Use smaller numbers.`);
  return value;
}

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

function binaryOn(machine: Integers, operator: BinaryOperator, type: Type, span: Span): Binary {
  const compare = COMPARISONS[operator];
  if (type === DOUBLE) return (compare ?? DOUBLES[operator]) as Binary;
  const exact = LONGS[operator] as (a: bigint, b: bigint) => bigint;
  const onLongs: Binary = (left, right) => {
    const [a, b] = [BigInt(left as bigint), BigInt(right as bigint)];
    if (compare) return compare(a, b);
    return isWide(a) || isWide(b) ? onWide(operator, a, b, span) : inLong(machine, exact(a, b), span);
  };
  if (type === LONG) return onLongs;
  const onInts = (compare ?? INTS[operator]) as Binary;
  return (a, b) => (typeof a === "number" && typeof b === "number" ? onInts(a, b) : onLongs(a, b));
}

/** The checker has made sure that the operator applies to the type. */
export function plainBinary(machine: Integers, operator: BinaryOperator, type: Type, span: Span): Binary {
  const apply = binaryOn(machine, operator, type, span);
  if (operator === "/" || operator === "%") {
    return (a, b) => (b ? apply(a, b) : invalid(span, "This divides by zero. Check the divisor first."));
  }
  if (operator === "<<" || operator === ">>" || operator === ">>>")
    return (a, b) => apply(a, requireShiftAmount(b, span));
  return apply;
}

export function plainUnary(
  machine: Integers,
  operator: "-" | "~" | "!",
  type: Type,
  span: Span,
): (operand: Value) => Value {
  if (operator === "!") return (a) => (a ? 0 : 1);
  if (type === DOUBLE) return (a) => -(a as number);
  const kept = (operand: bigint, result: bigint): bigint => (isWide(operand) ? result : inLong(machine, result, span));
  // Only a literal is past 2^63, and its negative must not wrap round to a positive number.
  if (operator === "-") return (a) => (typeof a !== "bigint" ? -(a as number) | 0 : a > 2n ** 63n ? -a : kept(a, -a));
  return (a) => (typeof a === "bigint" ? kept(a, ~a) : ~(a as number));
}
