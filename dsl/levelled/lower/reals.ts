import { argumentOf, Op } from "../../circuit/circuit.ts";
import { PlanBuilder } from "../../plan/builder.ts";
import { type Lowering, lowerNodes, lowerPrints } from "../../plan/lowering.ts";
import { type Body, Opcode, splitInteger, WHOLE } from "../../plan/plan.ts";
import { prune } from "../../plan/prune.ts";
import { onCiphertexts, rotate, sumSlots } from "./rotation.ts";

/** A ciphertext of the plan, or a public real. */
type Term = number | { real: number };

function add(builder: PlanBuilder, a: Term, b: Term): Term {
  if (typeof a !== "number") return typeof b === "number" ? add(builder, b, a) : { real: a.real + b.real };
  if (typeof b === "number") return builder.emit(Opcode.add, [a, b]);
  return b.real === 0 ? a : builder.emit(Opcode.addReal, [a], [b.real]);
}

function multiply(builder: PlanBuilder, a: Term, b: Term): Term {
  if (typeof a !== "number") return typeof b === "number" ? multiply(builder, b, a) : { real: a.real * b.real + 0 };
  if (typeof b === "number") return builder.emit(Opcode.multiply, [a, b]);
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
      case Op.negate:
        return multiply(builder, a, { real: -1 });
      case Op.rotate:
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
  const outputs = lowerPrints(circuit, (node) => {
    const term = terms[node];
    return typeof term === "number" ? { words: [[term]] } : { known: term.real };
  });
  const kept = lowering.keepsUnprinted ? terms.filter((term) => typeof term === "number") : [];
  return prune(builder.finish(outputs), lowering, kept);
}
