/** Operators on encrypted values: each adds nodes to the circuit. */

import type { CircuitBuilder } from "../circuit/builder.ts";
import { Op, ZERO_NODE } from "../circuit/circuit.ts";
import { invalid, type Span } from "../problem.ts";
import type { BinaryOperator } from "../syntax/ast.ts";
import { requireShiftAmount } from "./plain.ts";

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

/** 1 where a value counts as true and 0 elsewhere. What counts as true is the meaning's rule for `?:`. */
export function truth(circuit: CircuitBuilder, node: number, span: Span): number {
  return circuit.node(Op.select, span, node, circuit.constant(1n, span), ZERO_NODE);
}

export function encryptedBinary(
  circuit: CircuitBuilder,
  operator: BinaryOperator,
  span: Span,
): (left: number, right: number) => number {
  const [direct, swapped, shift] = [DIRECT[operator], SWAPPED[operator], SHIFTS[operator]];
  if (direct) return (a, b) => circuit.node(direct, span, a, b);
  if (swapped) return (a, b) => circuit.node(swapped, span, b, a);
  if (shift) {
    const width = circuit.meaning.kind === "word" ? circuit.meaning.bits : 64;
    return (a, amount) => {
      if (amount >= width) invalid(span, `This shifts by ${amount}. In ${width} bits, shift by ${width - 1} at most.`);
      return circuit.node(shift, span, a, requireShiftAmount(amount, span));
    };
  }
  if (operator === "&&") return (a, b) => circuit.node(Op.select, span, a, truth(circuit, b, span), ZERO_NODE);
  return (a, b) => circuit.node(Op.select, span, a, circuit.constant(1n, span), truth(circuit, b, span));
}

export function encryptedUnary(
  circuit: CircuitBuilder,
  operator: "-" | "~" | "!",
  operand: number,
  span: Span,
): number {
  if (operator === "!") return circuit.node(Op.select, span, operand, ZERO_NODE, circuit.constant(1n, span));
  return circuit.node(operator === "-" ? Op.negate : Op.complement, span, operand);
}
