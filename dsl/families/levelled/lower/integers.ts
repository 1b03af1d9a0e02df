import { argumentOf, type Circuit, isComparison, Op, operandsOf } from "../../../circuit/circuit.ts";
import { wrap } from "../../../circuit/slots.ts";
import { centre, reduce } from "../../../common/modular.ts";
import { type Lowering, lowerNodes, lowerPrints } from "../../../plan/lowering.ts";
import { type Body, Opcode, WHOLE } from "../../../plan/plan.ts";
import { prune } from "../../../plan/prune.ts";
import { isNegative, isNonZero } from "./comparisons.ts";
import { narrowComparer } from "./narrow-comparisons.ts";
import { isUniform, printedAsLists, slotsOfList, Zeros } from "./public-lists.ts";
import { Residues, type Term } from "./residues.ts";
import { onCiphertexts, rotate, sumSlots } from "./rotation.ts";

/** These look at a number's bits, which no polynomial modulo a prime can. */
export function needsBits(op: Op): boolean {
  return [Op.shiftRight, Op.shiftRightLogical, Op.divide, Op.remainder, Op.and, Op.or, Op.xor].includes(op);
}

/** The nodes that are 0 or 1 whatever the inputs are. As conditions, they need no test against zero. */
function flagsOf(circuit: Circuit): Uint8Array {
  const flags = new Uint8Array(circuit.ops.length);
  circuit.ops.forEach((op, node) => {
    const constant = op === Op.constant ? circuit.constants[argumentOf(circuit, node)] : undefined;
    const passesOn = op === Op.select || op === Op.multiply || op === Op.rotate;
    const fromFlags =
      passesOn && operandsOf(circuit, node).every((from, i) => flags[from] || (op === Op.select && i === 0));
    flags[node] = Number(isComparison(op) || constant === 0n || constant === 1n || fromFlags);
  });
  return flags;
}

/** Makes one ciphertext for each value, modulo `modulus`. */
export function lowerIntegers(lowering: Lowering, modulus: bigint): Body {
  const { circuit, layout } = lowering;
  const exact = circuit.meaning.kind === "exact";
  const residues = new Residues(lowering, modulus);
  const flags = flagsOf(circuit);
  // Only a private plan is sure that every input has a range.
  const isRanged = exact && lowering.isPrivate && !circuit.packedFrom && circuit.ops.some(isComparison);
  const compare = isRanged ? narrowComparer(circuit, residues) : undefined;

  const [zeros, listed, shown] = [new Zeros(circuit, residues), printedAsLists(circuit), new Map<number, Term>()];

  function compute(node: number, op: Op, [a, b, c]: Term[]): Term {
    const argument = argumentOf(circuit, node);
    const narrow = isComparison(op) ? compare?.(node, a, b) : undefined;
    if (narrow !== undefined) return narrow;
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
        return residues.multiply(a, b);
      case Op.equal:
        return residues.subtract(1n, isNonZero(residues, residues.subtract(a, b)));
      case Op.notEqual:
        return isNonZero(residues, residues.subtract(a, b));
      case Op.less:
        return isNegative(residues, residues.subtract(a, b));
      case Op.lessOrEqual:
        return residues.subtract(1n, isNegative(residues, residues.subtract(b, a)));
      case Op.select:
        return residues.select(exact && !flags[operandsOf(circuit, node)[0]] ? isNonZero(residues, a) : a, b, c);
      default:
        throw new Error(`${Op[op]} is no polynomial`);
    }
  }

  const terms = lowerNodes<Term>(circuit, (node, op, operands) => {
    residues.node = node;
    const term = compute(node, op, operands);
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
