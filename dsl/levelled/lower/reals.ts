import { argumentOf, Op } from "../../circuit/circuit.ts";
import { PlanBuilder } from "../../plan/builder.ts";
import { type Lowering, lowerNodes, lowerPrints } from "../../plan/lowering.ts";
import { type Body, Opcode, splitInteger, WHOLE } from "../../plan/plan.ts";
import { prune } from "../../plan/prune.ts";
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

/** One CKKS ciphertext for each value. */
export function lowerReals(lowering: Lowering): Body {
  const { circuit, layout } = lowering;
  const builder = new PlanBuilder(lowering);
  const terms = lowerNodes<Term>(circuit, (node, op, [a, b]) => {
    builder.node = node;
    const argument = argumentOf(circuit, node);
    switch (op) {
      case Op.input:
        return builder.emit(Opcode.input, [], [argument, WHOLE, WHOLE]);
      case Op.constant:
        return { real: Number(circuit.constants[argument]) };
      case Op.list:
        return circuit.lists[argument] as number[];
      case Op.negate:
        return multiply(builder, a, { real: -1 });
      case Op.rotate:
        if (Array.isArray(a)) return a.map((_, slot) => realAt(a, slot + argument));
        return typeof a !== "number" || layout.lengths[node] === 0 ? a : rotate(builder, a, argument, layout.period);
      case Op.sumSlots:
        return sumSlots(
          lowering,
          node,
          a,
          onCiphertexts<Term>(builder, layout.period, (x, y) => add(builder, x, y)),
        );
      case Op.add:
        return add(builder, a, b);
      case Op.subtract:
        if (typeof a === "number" && typeof b === "number") return builder.emit(Opcode.subtract, [a, b]);
        return add(builder, a, multiply(builder, b, { real: -1 }));
      case Op.multiply:
        return multiply(builder, a, b);
      case Op.divide:
        // The checker allows only a public divisor.
        return multiply(builder, a, { real: 1 / (b as { real: number }).real });
      default:
        throw new Error(`${Op[op]} does not apply to reals`);
    }
  });
  const outputs = lowerPrints(circuit, (node, slot) => {
    const term = terms[node];
    return typeof term === "number" ? { words: [[term]] } : { known: realAt(term, slot) };
  });
  const kept = lowering.optimises ? [] : terms.filter((term) => typeof term === "number");
  return prune(builder.finish(outputs), lowering, kept);
}
