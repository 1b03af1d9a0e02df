import { argumentOf, isComparison, Op, operandOf } from "../../../circuit/circuit.ts";
import { flagsOf } from "../../../circuit/flags.ts";
import { wrap } from "../../../circuit/slots.ts";
import { isFlag } from "../../../clear/node-intervals.ts";
import type { Interval } from "../../../common/meaning.ts";
import { centre, reduce } from "../../../common/modular.ts";
import { type Lowering, lowerNodes, lowerPrints } from "../../../plan/lowering.ts";
import { type Body, Opcode, WHOLE } from "../../../plan/plan.ts";
import { prune } from "../../../plan/prune.ts";
import { isNegative, isNonZero } from "./comparisons.ts";
import { NarrowComparer } from "./narrow-comparisons.ts";
import { isUniform, printedAsLists, slotsOfList, Zeros } from "./public-lists.ts";
import type { Residues, Term } from "./residues.ts";
import { onCiphertexts, rotate, sumSlots } from "./rotation.ts";

/** How a plan's comparisons are made, where that is not by the polynomials for every residue. */
export interface Comparing {
  intervals: Interval<bigint>[];
  isNarrow(node: number): boolean;
  /** It is asked about every node in turn, and gives those that have been worked out on bits. */
  fromBits?(node: number): Term | undefined;
}

/** Makes one ciphertext for each value. */
export function lowerIntegers(lowering: Lowering, residues: Residues, comparing?: Comparing): Body {
  const [{ circuit, layout }, { modulus }] = [lowering, residues];
  const [exact, flags] = [circuit.meaning.kind === "exact", flagsOf(circuit)];
  const narrow = comparing && new NarrowComparer(circuit, comparing.intervals, residues);
  const isTruth = (node: number): boolean =>
    !exact || flags[node] === 1 || (comparing !== undefined && isFlag(comparing.intervals[node]));

  const [zeros, listed, shown] = [new Zeros(circuit, residues), printedAsLists(circuit), new Map<number, Term>()];

  function compute(node: number, op: Op, [a, b, c]: Term[]): Term {
    const argument = argumentOf(circuit, node);
    if (narrow && isComparison(op) && comparing?.isNarrow(node)) return narrow.compare(node, [a, b]);
    switch (op) {
      case Op.input:
        return zeros.noting(residues.emit(Opcode.input, [], [argument, WHOLE, WHOLE]));
      case Op.constant:
        return reduce(circuit.constants[argument] as bigint, modulus);
      case Op.list:
        return slotsOfList(lowering, node).map((value) => reduce(value as bigint, modulus));
      case Op.negate:
        return residues.multiply(a, -1n);
      case Op.complement:
        return residues.subtract(-1n, a);
      case Op.shiftLeft:
        return residues.multiply(a, 1n << BigInt(argument));
      case Op.rotate:
        if (Array.isArray(a)) return a.map((_, slot) => a[wrap(slot + argument, a.length)]);
        return typeof a === "bigint" || layout.lengths[node] === 0 ? a : rotate(residues, a, argument, layout.period);
      case Op.sumSlots:
        return sumSlots(
          lowering,
          node,
          a,
          onCiphertexts<Term>(residues, layout.period, (x, y) => residues.add(x, y)),
        );
      case Op.add:
        return residues.add(a, b);
      case Op.subtract:
        return residues.subtract(a, b);
      case Op.multiply:
      case Op.and:
        return residues.multiply(a, b);
      case Op.or:
        return residues.or(a, b);
      case Op.xor:
        return residues.xor(a, b);
      case Op.equal:
        return residues.subtract(1n, isNonZero(residues, residues.subtract(a, b)));
      case Op.notEqual:
        return isNonZero(residues, residues.subtract(a, b));
      case Op.less:
        return isNegative(residues, residues.subtract(a, b));
      case Op.lessOrEqual:
        return residues.subtract(1n, isNegative(residues, residues.subtract(b, a)));
      case Op.select:
        return residues.select(isTruth(operandOf(circuit, node, 0)) ? a : isNonZero(residues, a), b, c);
      default:
        throw new Error(`${Op[op]} is no polynomial`);
    }
  }

  const terms = lowerNodes<Term>(circuit, (node, op, operands) => {
    residues.node = node;
    const term = comparing?.fromBits?.(node) ?? compute(node, op, operands);
    if (!Array.isArray(term) || circuit.packedFrom) return term;
    if (isUniform(term)) return term[0];
    if (listed.has(node)) shown.set(node, residues.add(zeros.get(), term));
    return term;
  });

  const outputs = lowerPrints(circuit, (node, slot) => {
    const term = shown.get(node) ?? terms[node];
    if (typeof term === "number") return { words: [[term]] };
    const known = Array.isArray(term) ? term[slot] : term;
    return { known: exact ? centre(known, modulus) : known };
  });
  const kept = lowering.optimises ? [] : terms.filter((term) => typeof term === "number");
  return prune(residues.finish(outputs), lowering, kept);
}
