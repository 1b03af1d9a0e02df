/** `pow`, as products where the exponent is whole, and as a function of reals where it is not. */

import { Cause, Op } from "../../circuit/circuit.ts";
import { balanced } from "../../common/balanced.ts";
import { invalid } from "../../common/problem.ts";
import type { TypedOf } from "../check/tree.ts";
import { DOUBLE, ENC_DOUBLE, isReal, sizedType } from "../check/types.ts";
import { type Conversion, conversion } from "./conversions.ts";
import { encryptedBinary } from "./encrypted.ts";
import { prepareNumber } from "./expressions.ts";
import type { Evaluate, Machine } from "./machine.ts";
import { callOnReal } from "./real-functions.ts";

type Apply = (base: number, exponent: number) => number;

class Powers {
  private readonly multiply: Apply;
  /** These are by name and parameter, so that the turns of a loop share a site. */
  private readonly calls = new Map<string, (x: number) => number>();

  constructor(
    private readonly machine: Machine,
    private readonly call: TypedOf<"builtin">,
  ) {
    this.multiply = encryptedBinary(machine, "*", call.type, call.span);
  }

  private constant(value: number): number {
    const { type, span } = this.call;
    return (conversion(this.machine, DOUBLE, type, { cast: true }, span) as Conversion)(value) as number;
  }

  private apply(name: string, x: number, parameter?: number): number {
    const [{ type, span }, key] = [this.call, `${name} ${parameter}`];
    const known = this.calls.get(key) ?? callOnReal(this.machine, name, type, span, parameter);
    this.calls.set(key, known);
    return known(x);
  }

  /** Gives x, x², x⁴, … for the bits of the exponent that are 1. */
  private squares(base: number, exponent: number): number[] {
    const factors: number[] = [];
    for (let [rest, square] = [exponent, base]; rest > 0; rest = Math.floor(rest / 2)) {
      if (rest % 2 === 1) factors.push(square);
      if (rest > 1) square = this.multiply(square, square);
    }
    return factors;
  }

  byPublic(base: number, exponent: number): number {
    const { type, span } = this.call;
    if (!(Math.abs(exponent) < 2 ** 63)) invalid(span, `This exponent is ${exponent}. Use a smaller one.`);
    if (exponent < 0 && !isReal(type))
      invalid(
        span,
        `A negative power of an integer is a fraction. Cast the base, as in \`pow((EncDouble) x, ${exponent})\`.`,
      );
    const [whole, fraction] = [Math.trunc(Math.abs(exponent)), exponent % 1];
    if (fraction !== 0 && fraction !== 0.5 && type !== ENC_DOUBLE)
      return this.bySecretReal(base, this.constant(exponent));
    const factors = this.squares(exponent <= -1 ? this.apply("reciprocal", base) : base, whole);
    if (fraction === 0.5) factors.push(this.apply("sqrt", base));
    else if (fraction !== 0) factors.push(this.apply(fraction > 0 ? "power" : "inversePower", base, fraction));
    return factors.length > 0 ? factors.reduce((a, b) => this.multiply(a, b)) : this.constant(1);
  }

  bySecretReal(base: number, exponent: number): number {
    return this.apply("exp", this.multiply(exponent, this.apply("log", base)));
  }

  ofPublic(base: number, exponent: number): number {
    if (!(base > 0 && Number.isFinite(base)))
      invalid(this.call.span, `With an encrypted exponent the base must be positive, and here it is ${base}.`);
    return this.apply("exp", this.multiply(exponent, this.constant(Math.log(base))));
  }

  /** Only what a bit selects is squared, so that no value on the way is larger than the result. */
  bySecretBits(base: number, exponent: number): number {
    const [{ circuit }, { type, args, span }] = [this.machine, this.call];
    const { sized } = args[1].type;
    const factors = Array.from({ length: sized?.width ?? 0 }, (_, place) => {
      const shifted = circuit.node(Op.shiftRightLogical, sized, span, exponent, place);
      const bit = circuit.node(Op.convert, sizedType(1, false).sized, span, shifted, Cause.cast);
      return this.squares(circuit.node(Op.select, type.sized, span, bit, base, this.constant(1)), 2 ** place)[0];
    });
    return balanced(factors, this.multiply);
  }
}

export function preparePower(machine: Machine, call: TypedOf<"builtin">): Evaluate {
  const [{ args, type, span }, powers] = [call, new Powers(machine, call)];
  const [base, exponent] = args.map((argument) => prepareNumber(machine, argument));
  if (type.kind === "plain") {
    return () => {
      const [x, y] = [base(), exponent()];
      return Number.isFinite(x ** y)
        ? x ** y
        : invalid(span, `${x} to the power ${y} is no real number that a double holds.`);
    };
  }
  if (args[1].type.kind === "plain") return () => powers.byPublic(base(), exponent());
  if (args[0].type.kind === "plain") return () => powers.ofPublic(base(), exponent());
  return isReal(type) ? () => powers.bySecretReal(base(), exponent()) : () => powers.bySecretBits(base(), exponent());
}
