import { isComparison, operandsOf } from "../../../circuit/circuit.ts";
import { intervalsOf, type WordFormat } from "../../../clear/node-intervals.ts";
import { reduce } from "../../../common/modular.ts";
import type { Lowering } from "../../../plan/lowering.ts";
import { applyPasses } from "../../../plan/passes.ts";
import { type Body, type Opcode, type PlanOutput, TRUE } from "../../../plan/plan.ts";
import type { Word } from "../../bits/adders.ts";
import { Gates } from "../../bits/gates.ts";
import { widthOf } from "../../bits/widths.ts";
import { GATES_TO_POLYNOMIALS, wordLowerer } from "./binary.ts";
import { lowerIntegers } from "./integers.ts";
import { Residues, type Term } from "./residues.ts";
import { needsBits } from "./split.ts";

/** Puts its arithmetic among the gates, in one plan. */
class AmongGates extends Residues {
  constructor(
    lowering: Lowering,
    modulus: bigint,
    private readonly gates: Gates,
  ) {
    super(lowering, modulus);
  }

  override emit(opcode: Opcode, operands: ArrayLike<number>, args?: ArrayLike<number>): number {
    this.gates.node = this.node;
    return this.gates.emit(opcode, operands, args);
  }

  override finish(outputs: PlanOutput[]): Body {
    return this.gates.finish(outputs);
  }

  /** Gives Σ 2^i·bit_i. A negative `width` makes the top bit a sign. */
  numberIn(word: Word, width: number): Term {
    const terms = word.slice(0, Math.abs(width)).map((bit): Term => (bit < 0 ? BigInt(bit === TRUE) : bit));
    const weightOf = (i: number): bigint => reduce((i === -width - 1 ? -1n : 1n) << BigInt(i), this.modulus);
    return terms.reduce<Term>((sum, term, i) => this.add(sum, this.multiply(term, weightOf(i))), 0n);
  }
}

/**
 * Lowers the nodes that `onBits` marks to gates, and the others to residues. A sum or a selection that both kinds read
 * is made in both ways, so only comparisons and operations on bits are ever converted.
 */
export function lowerMixed(lowering: Lowering, format: WordFormat, onBits: Uint8Array, modulus: bigint): Body {
  const { circuit } = lowering;
  const gates = new Gates(lowering);
  const [residues, lowerWord] = [new AmongGates(lowering, modulus, gates), wordLowerer(gates, lowering, format)];
  const [intervals, words] = [intervalsOf(circuit, format), [] as Word[]];
  const body = lowerIntegers(lowering, residues, {
    intervals,
    isNarrow: () => true,
    fromBits(node) {
      if (!onBits[node]) return undefined;
      const op = circuit.ops[node];
      const operands = operandsOf(circuit, node).map((operand) => words[operand]);
      words[node] = lowerWord(node, op, operands);
      const isConverted = isComparison(op) || needsBits(circuit, node);
      return isConverted ? residues.numberIn(words[node], widthOf(intervals[node])) : undefined;
    },
  });
  return applyPasses(body, { ...lowering, modulus }, [GATES_TO_POLYNOMIALS]);
}
