/** What each node of a circuit on reals computes, in doubles. */

import { argumentOf, type Circuit, functionAt, Op, parameterAt } from "../circuit/circuit.ts";
import { FUNCTIONS } from "../circuit/functions.ts";

/** The operators on bits reach reals only on truth values. */
export function realOperation(op: Op, [a, b, c]: number[]): number {
  switch (op) {
    case Op.add:
    case Op.sumSlots:
      return a + b;
    case Op.multiply:
    case Op.and:
      return a * b;
    case Op.subtract:
      return a - b;
    case Op.negate:
      return -a;
    case Op.divide:
      return a / b;
    case Op.convert:
      return a;
    case Op.complement:
      return -1 - a;
    case Op.or:
      return Math.max(a, b);
    case Op.xor:
    case Op.notEqual:
      return Number(a !== b);
    case Op.equal:
      return Number(a === b);
    case Op.less:
      return Number(a < b);
    case Op.lessOrEqual:
      return Number(a <= b);
    case Op.select:
      return a ? b : c;
    default:
      throw new Error(`${Op[op]} does not apply to reals`);
  }
}

export function realValue(circuit: Circuit, node: number, operands: number[]): number {
  const op = circuit.ops[node];
  if (op === Op.shiftLeft) return operands[0] * 2 ** argumentOf(circuit, node);
  if (op !== Op.approximate) return realOperation(op, operands);
  return FUNCTIONS[functionAt(circuit, node) as string].at(operands[0], parameterAt(circuit, node));
}
