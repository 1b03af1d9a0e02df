/** Operators on encrypted values: each adds nodes to the circuit. */

import type { CircuitBuilder } from "../../circuit/builder.ts";
import { Cause, Op } from "../../circuit/circuit.ts";
import type { Sized } from "../../common/meaning.ts";
import { invalid, type Span } from "../../common/problem.ts";
import { COMPARISONS } from "../check/operators.ts";
import { requireShiftAmount } from "../check/public-arithmetic.ts";
import { ENC_BOOL, sizedType, type Type } from "../check/types.ts";
import type { BinaryOperator } from "../syntax/ast.ts";
import type { Machine } from "./machine.ts";

const DIRECT: Partial<Record<BinaryOperator, Op>> = {
  "+": Op.add,
  "-": Op.subtract,
  "*": Op.multiply,
  "/": Op.divide,
  "%": Op.remainder,
  "&": Op.and,
  "|": Op.or,
  "^": Op.xor,
  "==": Op.equal,
  "!=": Op.notEqual,
  "<": Op.less,
  "<=": Op.lessOrEqual,
};
const SWAPPED: Partial<Record<BinaryOperator, Op>> = { ">": Op.less, ">=": Op.lessOrEqual };
const SHIFTS: Partial<Record<BinaryOperator, Op>> = {
  "<<": Op.shiftLeft,
  ">>": Op.shiftRight,
  ">>>": Op.shiftRightLogical,
};

/** 1 where a value counts as true and 0 elsewhere, or the other way round, by its type's rule for `?:`. */
export function truth(
  circuit: CircuitBuilder,
  node: number,
  type: Sized | undefined,
  span: Span,
  negated = false,
): number {
  const [yes, no] = [!negated, negated].map((bit) => circuit.constant(BigInt(bit), type, span));
  return circuit.node(Op.select, type, span, node, yes, no);
}

/** The exact product has twice the bits and twice the fraction. It is then rounded down. */
export function fixedProduct(circuit: CircuitBuilder, type: Sized, span: Span, a: number, b: number): number {
  const exact = circuit.node(Op.multiply, sizedType(2 * type.width, true, 2 * type.fraction).sized, span, a, b);
  return circuit.node(Op.convert, type, span, exact, Cause.rounding);
}

/** What holds a fixed-point number with its fraction twice as long, as a dividend or a radicand needs. */
export function withDoubleFraction({ width, fraction }: Sized): Sized {
  return sizedType(width + fraction + 1, true, 2 * fraction).sized;
}

/** `type` is that of the operands. */
export function encryptedBinary(
  machine: Machine,
  operator: BinaryOperator,
  type: Type,
  span: Span,
): (left: number, right: number) => number {
  const [{ circuit }, { sized }] = [machine, type];
  const [direct, swapped, shift] = [DIRECT[operator], SWAPPED[operator], SHIFTS[operator]];
  const result = sized && COMPARISONS.includes(operator) ? ENC_BOOL.sized : sized;
  if (sized?.fraction && operator === "*") return (a, b) => fixedProduct(circuit, sized, span, a, b);
  if (sized?.fraction && operator === "/") {
    return (a, b) =>
      circuit.node(Op.divideDown, sized, span, circuit.node(Op.convert, withDoubleFraction(sized), span, a), b);
  }
  if (direct) return (a, b) => circuit.node(direct, result, span, a, b);
  if (swapped) return (a, b) => circuit.node(swapped, result, span, b, a);
  if (shift) {
    const width = sized?.width ?? (circuit.meaning.kind === "word" ? circuit.meaning.bits : 64);
    return (a, amount) => {
      if (amount >= width) invalid(span, `This shifts by ${amount}. In ${width} bits, shift by ${width - 1} at most.`);
      return circuit.node(shift, sized, span, a, requireShiftAmount(amount, span));
    };
  }
  const decided = (): number => circuit.constant(BigInt(operator === "||"), sized, span);
  if (operator === "&&")
    return (a, b) => circuit.node(Op.select, sized, span, a, truth(circuit, b, sized, span), decided());
  return (a, b) => circuit.node(Op.select, sized, span, a, decided(), truth(circuit, b, sized, span));
}

export function encryptedUnary(
  circuit: CircuitBuilder,
  operator: "-" | "~" | "!",
  { sized }: Type,
  operand: number,
  span: Span,
): number {
  if (operator === "!") return truth(circuit, operand, sized, span, true);
  return circuit.node(operator === "-" ? Op.negate : Op.complement, sized, span, operand);
}
