/** How many bits each value needs, from types, constants and declared ranges. No input's value counts. */

import { argumentOf, type Circuit, extremeOf, Op, operandOf, operandsOf, typeOf } from "../../circuit/circuit.ts";
import { integerInterval } from "../../clear/intervals.ts";
import { hullOf, type Interval, rawRangeOf } from "../../common/meaning.ts";
import { bitLength } from "../../common/modular.ts";
import type { WordFormat } from "./words.ts";

/** By node: what all its slots lie in. */
export function intervalsOf(circuit: Circuit, format: WordFormat): Interval<bigint>[] {
  const wholes = circuit.types.map((type) => rawRangeOf(type ?? { ...format, name: "", fraction: 0 }));
  const intervals: Interval<bigint>[] = [];

  function intervalOf(node: number, whole: Interval<bigint>): Interval<bigint> {
    const [op, argument] = [circuit.ops[node], argumentOf(circuit, node)];
    if (op === Op.constant) return [circuit.constants[argument], circuit.constants[argument]] as Interval<bigint>;
    if (op === Op.list) return hullOf([0n, ...(circuit.lists[argument] as bigint[])]);
    if (op === Op.input) {
      const [least, most] = (circuit.bounds.get(node) ?? whole) as Interval<bigint>;
      // Zeros follow a list.
      return Array.isArray(circuit.inputs[argument]) ? [least < 0n ? least : 0n, most > 0n ? most : 0n] : [least, most];
    }
    const operands = operandsOf(circuit, node).map((operand) => intervals[operand]);
    const [[least, most]] = operands;
    // A maximum is no less than either arm, so ReLU has no sign bit.
    const kind = extremeOf(circuit, node);
    const extreme = (end: number): bigint => hullOf([operands[1][end], operands[2][end]])[Number(kind === "max")];
    if (kind) return [extreme(0), extreme(1)];
    if (op === Op.rotate) return [least, most];
    if (op === Op.sumSlots)
      return [least < 0n ? least * BigInt(argument) : 0n, most > 0n ? most * BigInt(argument) : 0n];
    // With a word size, `>>` copies the top bit of an unsigned word.
    const copiesTop = op === Op.shiftRight && !format.signed && !typeOf(circuit, operandOf(circuit, node, 0));
    return copiesTop && 2n * most > whole[1] ? whole : integerInterval(circuit, node, operands);
  }

  circuit.ops.forEach((_, node) => {
    const whole = wholes[circuit.typeIndices[node]];
    const found = intervalOf(node, whole);
    intervals.push(found[0] >= whole[0] && found[1] <= whole[1] ? found : whole);
  });
  return intervals;
}

/** By node: its bits up to and with the sign, negated if it has one. The bits above are copies of the sign, or zero. */
export function neededWidths(circuit: Circuit, format: WordFormat): Int16Array {
  return Int16Array.from(intervalsOf(circuit, format), ([least, most]) =>
    least < 0n ? -1 - Math.max(bitLength(~least), most > 0n ? bitLength(most) : 0) : bitLength(most),
  );
}
