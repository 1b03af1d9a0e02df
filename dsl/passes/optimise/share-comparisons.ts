import { type Circuit, extremeOf, Op, operandOf, operandsOf } from "../../circuit/circuit.ts";
import { rewriteCircuit } from "./rewrite.ts";

/**
 * A choice between the two things compared is the same either way on a tie, so every minimum and maximum of a pair can
 * ask one question: b < a ? b : a becomes a < b ? a : b, and shares its comparison with a < b ? b : a.
 */
export function shareComparisons(circuit: Circuit): Circuit {
  const firstAsked = new Map<string, number>();
  const pairOf = (comparison: number): string => `${operandsOf(circuit, comparison).sort((a, b) => a - b)}`;
  if (!circuit.ops.includes(Op.select)) return circuit;
  return rewriteCircuit(circuit, (out, node) => {
    if (circuit.ops[node] === Op.less || circuit.ops[node] === Op.lessOrEqual)
      firstAsked.set(pairOf(node), firstAsked.get(pairOf(node)) ?? node);
    if (!extremeOf(circuit, node)) return out.copy();
    const [condition, yes, no] = operandsOf(circuit, node);
    const [left, asked] = [operandOf(circuit, condition, 0), firstAsked.get(pairOf(condition)) as number];
    const arms = operandOf(circuit, asked, 0) === left ? [yes, no] : [no, yes];
    return out.emit(Op.select, out.renamed[asked], out.renamed[arms[0]], out.renamed[arms[1]]);
  });
}
