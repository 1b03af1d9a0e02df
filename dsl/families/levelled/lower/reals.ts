import { argumentOf, Op, operandOf } from "../../../circuit/circuit.ts";
import { wrap } from "../../../circuit/slots.ts";
import { PlanBuilder } from "../../../plan/builder.ts";
import { type Lowering, lowerNodes, lowerPrints } from "../../../plan/lowering.ts";
import { type Body, Opcode, splitInteger, WHOLE } from "../../../plan/plan.ts";
import { prune } from "../../../plan/prune.ts";
import type { Exponents } from "./exponents.ts";
import { isUniform, printedAsLists, slotsOfList, Zeros } from "./public-lists.ts";
import { onCiphertexts, rotate, sumSlots } from "./rotation.ts";

/** A ciphertext of the plan, a public real, or one for each slot. */
type Term = number | Public;
type Public = { real: number } | number[];

function realAt(value: Public, slot: number): number {
  return Array.isArray(value) ? value[slot % value.length] : value.real;
}

function slotwise(a: Public, b: Public, apply: (x: number, y: number) => number): Public {
  const list = [a, b].find((value) => Array.isArray(value));
  const result = (slot: number): number => apply(realAt(a, slot), realAt(b, slot)) + 0;
  return list ? list.map((_, slot) => result(slot)) : { real: result(0) };
}

function add(builder: PlanBuilder, a: Term, b: Term): Term {
  if (typeof a !== "number") return typeof b === "number" ? add(builder, b, a) : slotwise(a, b, (x, y) => x + y);
  if (typeof b === "number") return builder.emit(Opcode.add, [a, b]);
  if (Array.isArray(b)) return builder.emit(Opcode.addSlots, [a], b);
  return b.real === 0 ? a : builder.emit(Opcode.addReal, [a], [b.real]);
}

function multiply(builder: PlanBuilder, a: Term, b: Term): Term {
  if (typeof a !== "number") return typeof b === "number" ? multiply(builder, b, a) : slotwise(a, b, (x, y) => x * y);
  if (typeof b === "number") return builder.emit(Opcode.multiply, [a, b]);
  if (Array.isArray(b)) return builder.emit(Opcode.multiplySlots, [a], [0, ...b]);
  if (b.real === 0 || b.real === 1) return b.real === 0 ? { real: 0 } : a;
  if (b.real === -1) return builder.emit(Opcode.negate, [a]);
  // A whole number needs no scale, so it costs no level.
  if (Number.isSafeInteger(b.real)) return builder.emit(Opcode.multiplyInteger, [a], splitInteger(BigInt(b.real)));
  return builder.emit(Opcode.multiplyReal, [a], [b.real, 0]);
}

/** A whole factor has to be exact as a double. */
const LONGEST_SHIFT = 50;

/** Times 2^shift. That takes a level only if it makes a ciphertext smaller. */
function shifted(builder: PlanBuilder, term: Term, shift: number): Term {
  if (shift === 0) return term;
  const step = typeof term === "number" ? Math.min(shift, LONGEST_SHIFT) : Math.max(-1000, Math.min(shift, 1000));
  return shifted(builder, multiply(builder, term, { real: 2 ** step }), shift - step);
}

/** One CKKS ciphertext for each value, which holds it over a power of two. */
export function lowerReals(lowering: Lowering, { made, held }: Exponents): Body {
  const { circuit, layout } = lowering;
  const builder = new PlanBuilder(lowering);
  const [zeros, listed, shown] = [new Zeros(circuit, builder), printedAsLists(circuit), new Map<number, Term>()];

  function compute(node: number, op: Op, [a, b]: Term[]): Term {
    const argument = argumentOf(circuit, node);
    const [first, second] = [held[operandOf(circuit, node, 0)], held[operandOf(circuit, node, 1)]];
    switch (op) {
      case Op.input:
        return zeros.noting(
          builder.emit(Opcode.input, [], [argument, WHOLE, WHOLE, ...(made[node] ? [made[node]] : [])]),
        );
      case Op.constant:
        return { real: Number(circuit.constants[argument]) };
      case Op.list:
        return slotsOfList(lowering, node) as number[];
      case Op.negate:
        return multiply(builder, a, { real: -1 });
      case Op.rotate:
        if (Array.isArray(a)) return a.map((_, slot) => realAt(a, wrap(slot + argument, a.length)));
        return typeof a !== "number" || layout.lengths[node] === 0 ? a : rotate(builder, a, argument, layout.period);
      case Op.sumSlots:
        return sumSlots(
          lowering,
          node,
          a,
          onCiphertexts<Term>(builder, layout.period, (x, y) => add(builder, x, y)),
        );
      case Op.add:
      case Op.subtract: {
        const [x, y] = [shifted(builder, a, first - made[node]), shifted(builder, b, second - made[node])];
        if (op === Op.add) return add(builder, x, y);
        if (typeof x === "number" && typeof y === "number") return builder.emit(Opcode.subtract, [x, y]);
        return add(builder, x, multiply(builder, y, { real: -1 }));
      }
      case Op.multiply:
      case Op.divide: {
        // A divisor that is encrypted has become a factor by now.
        const factor = op === Op.divide ? { real: 1 / (b as { real: number }).real } : b;
        const shift = first + second - made[node];
        return typeof a === "number"
          ? multiply(builder, a, shifted(builder, factor, shift))
          : multiply(builder, shifted(builder, a, shift), factor);
      }
      default:
        throw new Error(`${Op[op]} does not apply to reals`);
    }
  }

  const terms = lowerNodes<Term>(circuit, (node, op, operands) => {
    builder.node = node;
    const term = shifted(builder, compute(node, op, operands), made[node] - held[node]);
    if (!Array.isArray(term) || circuit.packedFrom) return term;
    if (isUniform(term) || layout.lengths[node] === 0) return { real: term[0] };
    if (listed.has(node)) shown.set(node, add(builder, zeros.get(), term));
    return term;
  });
  const outputs = lowerPrints(circuit, (node, slot) => {
    const [term, exponent] = [shown.get(node) ?? terms[node], held[node]];
    if (typeof term !== "number") return { known: realAt(term, slot) * 2 ** exponent };
    return { words: [[term]], ...(exponent !== 0 && { exponent }) };
  });
  const kept = lowering.optimises ? [] : terms.filter((term) => typeof term === "number");
  return prune(builder.finish(outputs), lowering, kept);
}
