import { arityOf, type Circuit, isCommutative, Op } from "../../circuit/circuit.ts";
import { Interner } from "../../common/interner.ts";
import { rewriteCircuit } from "./rewrite.ts";

/** Computes each thing once: a·b + b·a becomes p + p, with p = a·b. Two inputs are never one, whatever they hold. */
export function shareSubexpressions(circuit: Circuit): Circuit {
  const known = new Interner(circuit.ops.reduce((count, op) => count + Number(arityOf(op) > 0), 1));
  return rewriteCircuit(circuit, (out, node) => {
    const op = circuit.ops[node];
    if (arityOf(op) === 0) return out.copy();
    const [a, b] = [out.field(0), out.field(1)];
    const swaps = isCommutative(op) && b < a;
    const kind = op + (Op.select + 1) * circuit.typeIndices[node];
    const fresh = out.builder.size;
    const made = known.intern(kind, swaps ? b : a, swaps ? a : b, out.field(2), () => out.copy());
    if (made < fresh) out.share(made);
    return made;
  });
}
