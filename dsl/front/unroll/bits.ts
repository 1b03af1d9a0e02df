/** Shifts by an encrypted amount, `rotl`, `rotr` and `popcount`, made of the circuit's other operations. */

import { Cause, Op } from "../../circuit/circuit.ts";
import { powerOfTwoFrom } from "../../circuit/slots.ts";
import { balanced } from "../../common/balanced.ts";
import type { Scalar, Sized } from "../../common/meaning.ts";
import { bitLength, reduce } from "../../common/modular.ts";
import type { Span } from "../../common/problem.ts";
import type { TypedOf } from "../check/tree.ts";
import { ENC_BOOL, LONG, sizedType, type Type } from "../check/types.ts";
import type { BinaryOperator } from "../syntax/ast.ts";
import { warnWhere } from "./alarms.ts";
import { encryptedBinary } from "./encrypted.ts";
import { prepareNumber } from "./expressions.ts";
import type { Evaluate, Machine } from "./machine.ts";

/** This makes nodes of one integer type. An exact EncInt counts as 64 bits with a sign. */
class Word {
  readonly width: number;
  readonly signed: boolean;
  readonly isExact: boolean;

  constructor(
    private readonly machine: Machine,
    private readonly sized: Sized | undefined,
    private readonly span: Span,
  ) {
    const { meaning } = machine.circuit;
    this.isExact = !sized && meaning.kind !== "word";
    this.width = sized?.width ?? (meaning.kind === "word" ? meaning.bits : 64);
    this.signed = sized?.signed ?? this.isExact;
  }

  make(op: Op, a: number, b = 0, c = 0): number {
    return this.machine.circuit.node(op, this.sized, this.span, a, b, c);
  }

  constant(value: number): number {
    return this.machine.circuit.constant(BigInt(value), this.sized, this.span);
  }

  cast(node: number): number {
    return this.make(Op.convert, node, Cause.cast);
  }

  /** Gives the bits from `place` on, which are zero if and only if the result is. */
  above(node: number, place: number): number {
    return this.make(this.isExact ? Op.shiftRight : Op.shiftRightLogical, node, place);
  }

  /** The result is 0 or 1, and has a sized type only if the word has. */
  bit(node: number, place: number): number {
    const shifted = this.above(node, place);
    if (!this.sized) return this.make(Op.and, shifted, this.constant(1));
    return this.machine.circuit.node(Op.convert, sizedType(1, false).sized, this.span, shifted, Cause.cast);
  }

  rotated(node: number, places: number): number {
    if (places === 0) return node;
    return this.make(Op.or, this.make(Op.shiftLeft, node, places), this.above(node, this.width - places));
  }
}

/** Each bit of the amount selects a shift by its weight. An amount that is negative or too large shifts all the bits out. */
export function secretShift(
  machine: Machine,
  operator: BinaryOperator,
  type: Type,
  amountType: Type,
  span: Span,
): (value: number, amount: number) => number {
  const [word, amounts] = [type, amountType].map(({ sized }) => new Word(machine, sized, span));
  const [shift, { circuit }] = [encryptedBinary(machine, operator, type, span), machine];
  const stages = Math.min(bitLength(BigInt(word.width - 1)), amounts.width - Number(amounts.signed));
  const outside = `This shifts by an amount outside 0 to ${word.width - 1}, which the evaluator cannot notice. Every bit is shifted out.`;
  const mayOverflow = word.isExact && operator === "<<";
  return (value, amount) => {
    let result = value;
    if (stages < amounts.width) {
      const truth = amountType.sized && ENC_BOOL.sized;
      const beyond = circuit.node(Op.notEqual, truth, span, amounts.above(amount, stages), amounts.constant(0));
      const emptied =
        operator === ">>" && (word.signed || !type.sized) ? shift(value, word.width - 1) : word.constant(0);
      result = word.make(Op.select, beyond, emptied, value);
      warnWhere(machine, beyond, span, outside);
    }
    // The stages themselves reach past a width that is no power of two.
    if (2 ** stages > word.width)
      warnWhere(
        machine,
        encryptedBinary(machine, ">=", amountType, span)(amount, amounts.constant(word.width)),
        span,
        outside,
      );
    for (let place = 0; place < stages; place++) {
      const bit = amounts.bit(amount, place);
      // An exact value has to fit 64 bits even in the shifts that are not chosen, so those shift a zero.
      const operand = mayOverflow ? word.make(Op.multiply, result, amountType.sized ? word.cast(bit) : bit) : result;
      result = word.make(Op.select, bit, shift(operand, 2 ** place), result);
    }
    return result;
  };
}

/** A public integer has the first of 32, 64, 128 and 256 bits that it needed. */
function plainWidth(value: Scalar, type: Type): number {
  if (typeof value === "number" && type !== LONG) return 32;
  return Math.max(64, powerOfTwoFrom(bitLength(value < 0 ? ~BigInt(value) : BigInt(value))));
}

/** The amount counts modulo the width, so a negative one rotates the other way. */
export function prepareBitRotation(machine: Machine, { name, args, type, span }: TypedOf<"builtin">): Evaluate {
  const [[value, amount], amountType] = [args.map((argument) => prepareNumber(machine, argument)), args[1].type];
  const leftwards = (places: Scalar, width: number): number =>
    Number(reduce(name === "rotl" ? BigInt(places) : -BigInt(places), BigInt(width)));
  if (type.kind === "plain") {
    return () => {
      const x: Scalar = value();
      const width = plainWidth(x, type);
      const [bits, places] = [BigInt.asUintN(width, BigInt(x)), BigInt(leftwards(amount(), width))];
      const rotated = BigInt.asIntN(width, (bits << places) | (bits >> (BigInt(width) - places)));
      return width === 32 ? Number(rotated) : rotated;
    };
  }
  const word = new Word(machine, type.sized, span);
  const { width } = word;
  if (amountType.kind === "plain") return () => word.rotated(value(), leftwards(amount(), width));
  const amounts = new Word(machine, amountType.sized, span);
  // A remainder of an exact amount is cheaper than a rotation for each of its 64 bits, unless only the low ones count.
  const isReduced = amounts.isExact && !Number.isInteger(Math.log2(width));
  const count = isReduced ? bitLength(BigInt(width)) + 1 : amounts.width;
  const weights = Array.from({ length: count }, (_, place) =>
    leftwards((amounts.signed && place === count - 1 ? -1n : 1n) << BigInt(place), width),
  );
  return () => {
    const [x, given] = [value(), amount()];
    const places = isReduced ? amounts.make(Op.remainder, given, amounts.constant(width)) : given;
    return weights.reduce(
      (held, weight, place) =>
        weight === 0 ? held : word.make(Op.select, amounts.bit(places, place), word.rotated(held, weight), held),
      x,
    );
  };
}

export function preparePopcount(machine: Machine, { args: [operand], type, span }: TypedOf<"builtin">): Evaluate {
  const value = prepareNumber(machine, operand);
  if (type.kind === "plain") {
    return () => {
      const x = value();
      return BigInt.asUintN(plainWidth(x, operand.type), BigInt(x)).toString(2).replaceAll("0", "").length;
    };
  }
  const [word, count] = [operand.type, type].map(({ sized }) => new Word(machine, sized, span));
  return () => {
    const x = value();
    const bits = Array.from({ length: word.width }, (_, place) => word.bit(x, place));
    return balanced(operand.type.sized ? bits.map((bit) => count.cast(bit)) : bits, (a, b) => count.make(Op.add, a, b));
  };
}
