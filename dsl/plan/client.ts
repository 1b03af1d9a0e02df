/** The client's side of a plan: it splits inputs into plaintexts and picks results out of them. It does no arithmetic. */

import type { Input } from "../circuit/circuit.ts";
import { numberOf, type Scalar } from "../common/meaning.ts";
import { centre, reduce } from "../common/modular.ts";
import { wholeModulusOf } from "./moduli.ts";
import {
  argumentsAt,
  type Plan,
  type PlanHeader,
  type PlanOutput,
  SIGN_COPY,
  TRUE,
  WHOLE,
  WITHIN_DIGIT,
} from "./plan.ts";

/** Gives a slot's content: a real over 2^exponent, a residue, or `width` bits from `bit` up times 2^exponent. */
export function encodedValue(header: PlanHeader, value: Scalar, bit: number, exponent: number, width: number): Scalar {
  if (typeof value === "number" || header.encoding.kind === "real") return Number(value) * 2 ** -exponent;
  if (bit === WHOLE) return reduce(value, wholeModulusOf(header));
  return BigInt.asUintN(width, value >> BigInt(bit)) << BigInt(exponent);
}

/** What the `input` operation at `index` encrypts: one value for all slots, or one for each. */
export function plaintextOf({ header, operations }: Plan, index: number, inputs: Input[]): Scalar[] {
  const [which, slot, bit, exponent = 0, width = 1] = argumentsAt(operations, index);
  const input = inputs[which];
  const zero = header.encoding.kind === "real" ? 0 : 0n;
  const listed = (list: Scalar[]): Scalar[] =>
    slot === WHOLE ? Array.from({ length: header.slots }, (_, i) => list[i] ?? zero) : [list[slot]];
  return (Array.isArray(input) ? listed(input) : [input]).map((value) =>
    encodedValue(header, value, bit, exponent, width),
  );
}

/** The numbers that a print shows, given the decrypted slots of each of its wires. */
export function printedValues(
  { header }: Pick<Plan, "header">,
  output: PlanOutput,
  slotsOf: (wire: number) => Scalar[],
): Scalar[] {
  if ("known" in output) return new Array(output.count).fill(output.known);
  const { encoding } = header;
  return Array.from({ length: output.count }, (_, slot) => {
    const wires = output.words[slot % output.words.length];
    const digits = wires.map((wire) => {
      if (wire < 0) return BigInt(wire === TRUE);
      const slots = slotsOf(wire);
      return slots[(output.slot ?? slot) % slots.length];
    });
    if (encoding.kind === "real") {
      const real = Number(digits[0]) * 2 ** (output.exponent ?? 0);
      return output.isInteger ? Math.round(real) + 0 : real;
    }
    const integers = digits as bigint[];
    if (encoding.kind === "residue") return encoding.signed ? centre(integers[0], wholeModulusOf(header)) : integers[0];
    for (let place = 1; place < wires.length; place++) {
      if (wires[place] === SIGN_COPY) integers[place] = integers[place - 1];
      if (wires[place] === WITHIN_DIGIT)
        [integers[place - 1], integers[place]] = [integers[place - 1] & 1n, integers[place - 1] >> 1n];
    }
    const word = integers.reduceRight((high, digit) => 2n * high + digit, 0n);
    // Noise can turn a bit into any residue. The number is then left as it came out, so that it shows as wrong.
    const { signed, fraction } = output.type ?? { ...encoding, fraction: 0 };
    return numberOf(signed && integers.every((digit) => digit <= 1n) ? BigInt.asIntN(integers.length, word) : word, {
      fraction,
    });
  });
}
