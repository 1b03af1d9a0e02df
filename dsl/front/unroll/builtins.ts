/** The built-ins that have a value. */

import { Op } from "../../circuit/circuit.ts";
import { FUNCTIONS } from "../../circuit/functions.ts";
import { invalid } from "../../common/problem.ts";
import { plainUnary } from "../check/public-arithmetic.ts";
import type { TypedOf } from "../check/tree.ts";
import { prepareBitRotation, preparePopcount } from "./bits.ts";
import { zeroOf } from "./conversions.ts";
import { encryptedBinary } from "./encrypted.ts";
import { prepareNumber } from "./expressions.ts";
import type { Evaluate, Machine } from "./machine.ts";
import { preparePosition } from "./positions.ts";
import { preparePower } from "./powers.ts";
import { preparePublicOperand, publicPartOf } from "./public-operands.ts";
import { callOnReal } from "./real-functions.ts";
import { prepareWithin } from "./within.ts";

type Apply = (a: number, b: number) => ReturnType<Evaluate>;

function onPlain(machine: Machine, { name, type, span }: TypedOf<"builtin">): Apply {
  if (name === "abs") return (x) => (x < 0 ? plainUnary(machine, "-", type, span)(x) : x);
  if (name === "relu") return (x) => (x < 0 ? x - x : x);
  // The operands can be bigints, which Math.min does not take.
  if (name === "min" || name === "max") return (a, b) => (a < b === (name === "min") ? a : b);
  return (x) => {
    const fault = FUNCTIONS[name].fault?.([x, x]);
    return fault ? invalid(span, `${fault}, and here it is ${x}.`) : FUNCTIONS[name].at(x);
  };
}

function onEncrypted(machine: Machine, { name, type, span }: TypedOf<"builtin">): Apply {
  const { circuit } = machine;
  if (name in FUNCTIONS) return callOnReal(machine, name, type, span);
  if (name === "sum_slots") {
    return (x, count) => {
      if (count < 1 || count >= 2 ** 31)
        invalid(span, `This sums ${count} slots. The number goes from 1 to the length of a row.`);
      return circuit.node(Op.sumSlots, type.sized, span, x, count);
    };
  }
  if (name === "slot") {
    return (x, position) => {
      if (position < 0 || position >= 2 ** 31) invalid(span, `There is no slot ${position}. Slots count from 0.`);
      machine.slotReads.set(position, span);
      const first = position === 0 ? x : circuit.node(Op.rotate, type.sized, span, x, position);
      return circuit.node(Op.sumSlots, type.sized, span, first, 1);
    };
  }
  const less = encryptedBinary(machine, "<", type, span);
  const select = (condition: number, yes: number, no: number): number =>
    circuit.node(Op.select, type.sized, span, condition, yes, no);
  const zero = (): number => zeroOf(machine, type, span) as number;
  if (name === "relu") return (x) => select(less(zero(), x), x, zero());
  if (name !== "abs") return (a, b) => (name === "min" ? select(less(a, b), a, b) : select(less(a, b), b, a));
  if (type.sized?.signed ?? circuit.meaning.kind !== "word") {
    return (x) => select(less(x, zero()), circuit.node(Op.negate, type.sized, span, x), x);
  }
  return (x) => {
    machine.warn(
      span,
      "This is unsigned, so `abs` leaves it as it is. Cast it to EncInt<W>, or write `max(a, b) - min(a, b)`.",
    );
    return x;
  };
}

/** This is undefined unless the call is `min` or `max` of a sized type, with a public operand. */
function prepareExtreme(machine: Machine, call: TypedOf<"builtin">): Evaluate | undefined {
  const { name, args, type, span } = call;
  if (!type.sized || (name !== "min" && name !== "max")) return undefined;
  const parts = args.map(publicPartOf);
  const [open, isLeft] = [parts[0] ?? parts[1], parts[0] !== undefined];
  if (!open) return undefined;
  const link = { operator: name, operandType: type, span } as const;
  const operation = preparePublicOperand(machine, link, open, isLeft, onEncrypted(machine, call));
  const [first, second] = args.map((argument, i) => prepareNumber(machine, parts[i] ?? argument));
  if (isLeft) return () => operation(first())(second());
  return () => {
    const node = first();
    return operation(second())(node);
  };
}

export function prepareBuiltin(machine: Machine, call: TypedOf<"builtin">): Evaluate {
  if (call.name === "argmin" || call.name === "argmax") return preparePosition(machine, call);
  if (call.name === "rotl" || call.name === "rotr") return prepareBitRotation(machine, call);
  if (call.name === "popcount") return preparePopcount(machine, call);
  if (call.name === "pow") return preparePower(machine, call);
  if (call.name === "within") return prepareWithin(machine, call);
  const extreme = prepareExtreme(machine, call);
  if (extreme) return extreme;
  const [first, second = () => 0] = call.args.map((argument) => prepareNumber(machine, argument));
  const apply = call.type.kind === "plain" ? onPlain(machine, call) : onEncrypted(machine, call);
  return () => apply(first(), second());
}
