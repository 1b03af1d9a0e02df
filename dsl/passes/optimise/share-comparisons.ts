import { type Circuit, extremeOf, Op, operandOf, operandsOf } from "../../circuit/circuit.ts";
import { rewriteCircuit } from "./rewrite.ts";

/**
 * A choice between the two things compared is the same either way on a tie, so every minimum and maximum of a pair can
 * ask one question: b < a ? b : a becomes a < b ? a : b, and shares its comparison with a < b ? b : a.
 */
export function shareComparisons(circuit: Circuit): Circuit {
  const firstAsked = new Map<string, number>();
  if (!circuit.ops.includes(Op.select)) return circuit;
  return rewriteCircuit(circuit, (out, node) => {
    if (!extremeOf(circuit, node)) return out.copy();
    const [condition, yes, no] = operandsOf(circuit, node);
    const left = operandOf(circuit, condition, 0);
    const pair = `${Math.min(yes, no)} ${Math.max(yes, no)}`;
    const asked = firstAsked.get(pair) ?? condition;
    firstAsked.set(pair, asked);
    const arms = operandOf(circuit, asked, 0) === left ? [yes, no] : [no, yes];
    return out.emit(Op.select, out.renamed[asked], out.renamed[arms[0]], out.renamed[arms[1]]);
  });
}
