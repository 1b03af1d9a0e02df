/** A shift by a public amount, or a change of type, only moves a word's bits. That is the same on gates and on digits. */

import { argumentOf, type Circuit, Op, operandOf, typeOf } from "../../circuit/circuit.ts";
import { conversionShift } from "../../clear/integers.ts";

/** Gives the bit at each position of the node's result, from its operand's word. */
export function shiftedBits<Bit>(
  circuit: Circuit,
  node: number,
  word: readonly Bit[],
  signed: boolean,
  zero: Bit,
): (position: number) => Bit {
  const [op, amount] = [circuit.ops[node], argumentOf(circuit, node)];
  const right = op === Op.convert ? -conversionShift(circuit, node) : op === Op.shiftLeft ? -amount : amount;
  // With a word size an EncInt is unsigned, and yet T2's `>>` copies its top bit.
  const isSized = typeOf(circuit, operandOf(circuit, node, 0)) !== undefined;
  const copiesTop = op === Op.shiftRight ? signed || !isSized : op === Op.convert && signed;
  const fill = copiesTop ? word[word.length - 1] : zero;
  return (position) => (position + right < 0 ? zero : (word[position + right] ?? fill));
}
