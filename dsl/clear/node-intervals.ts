/** What each integer lies in, from types, constants and declared ranges. No input's value counts. */

import { argumentOf, type Circuit, extremeOf, Op, operandOf, operandsOf, typeOf } from "../circuit/circuit.ts";
import { Scans } from "../circuit/scans.ts";
import { isVectorised } from "../circuit/vectors.ts";
import { hullOf, type Interval, rawRangeOf } from "../common/meaning.ts";
import { integerInterval } from "./intervals.ts";

/** Signed for an exact EncInt, and unsigned for one with a word size. */
export interface WordFormat {
  width: number;
  signed: boolean;
}

const WIDEST_EXACT: WordFormat = { width: 64, signed: true };

/** Gives a format that holds every EncInt of a program, before anything is known of its values. */
export function widestFormatOf({ meaning }: Circuit): WordFormat {
  return meaning.kind === "word" ? { width: meaning.bits, signed: false } : WIDEST_EXACT;
}

export function isFlag([least, most]: Interval<bigint>): boolean {
  return least >= 0n && most <= 1n;
}

function analysed(circuit: Circuit, format: WordFormat): Interval<bigint>[] {
  const wholes = circuit.types.map((type) => rawRangeOf(type ?? { ...format, name: "", fraction: 0 }));
  const [scans, isResidue] = [new Scans(circuit), circuit.meaning.kind === "residue"];
  const [intervals, isFull] = [[] as Interval<bigint>[], isVectorised(circuit)];

  function intervalOf(node: number, whole: Interval<bigint>): Interval<bigint> {
    const [op, argument] = [circuit.ops[node], argumentOf(circuit, node)];
    if (op === Op.constant) return [circuit.constants[argument], circuit.constants[argument]] as Interval<bigint>;
    if (op === Op.list) return hullOf([...(isFull ? [] : [0n]), ...(circuit.lists[argument] as bigint[])]);
    // Packing knows what a vector holds, and ranking that a sum has one term.
    const isBounded = (op !== Op.input || circuit.packedFrom) && !typeOf(circuit, node) && circuit.bounds.has(node);
    if (isBounded) return circuit.bounds.get(node) as Interval<bigint>;
    if (op === Op.input) {
      const [least, most] = (circuit.bounds.get(node) ?? whole) as Interval<bigint>;
      // Zeros follow a list.
      return Array.isArray(circuit.inputs[argument]) && !isFull
        ? [least < 0n ? least : 0n, most > 0n ? most : 0n]
        : [least, most];
    }
    const operands = operandsOf(circuit, node).map((operand) => intervals[operand]);
    const [least, most] = operands[0];
    if (scans.isJoin(node)) return hullOf([least, most, ...operands[1]]);
    // Modulo a number, any other condition mixes the two arms.
    if (isResidue && op === Op.select && !isFlag(operands[0])) return whole;
    // A maximum is no less than either arm, so ReLU has no sign bit.
    const kind = !isResidue && extremeOf(circuit, node);
    const extreme = (end: number): bigint => hullOf([operands[1][end], operands[2][end]])[Number(kind === "max")];
    if (kind) return [extreme(0), extreme(1)];
    if (op === Op.rotate) return [least, most];
    if (op === Op.approximate) return whole;
    if (op === Op.sumSlots)
      return [least < 0n ? least * BigInt(argument) : 0n, most > 0n ? most * BigInt(argument) : 0n];
    // With a word size, `>>` copies the top bit of an unsigned word.
    const copiesTop = op === Op.shiftRight && !format.signed && !typeOf(circuit, operandOf(circuit, node, 0));
    return copiesTop && 2n * most > whole[1] ? whole : integerInterval(circuit, node, operands);
  }

  circuit.ops.forEach((_, node) => {
    const whole = wholes[circuit.typeIndices[node]];
    const found = intervalOf(node, whole);
    const fits = found[0] >= whole[0] && found[1] <= whole[1];
    intervals.push(fits ? found : whole);
  });
  return intervals;
}

/** A circuit is lowered once for each ring that is tried. */
const analyses = new WeakMap<Circuit, WordFormat & { intervals: Interval<bigint>[] }>();

/** Gives, by node, what all its slots lie in. `format` is that of an EncInt. */
export function intervalsOf(circuit: Circuit, format: WordFormat): Interval<bigint>[] {
  const known = analyses.get(circuit);
  if (known?.width === format.width && known.signed === format.signed) return known.intervals;
  const intervals = analysed(circuit, format);
  analyses.set(circuit, { intervals, width: format.width, signed: format.signed });
  return intervals;
}
