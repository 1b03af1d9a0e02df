import { type Circuit, countUses, extremeOf, Op, operandsOf, sectionsOf } from "../../circuit/circuit.ts";
import { balanced } from "../../common/balanced.ts";
import { dropDeadCode } from "./drop-dead-code.ts";
import { rewriteCircuit } from "./rewrite.ts";

/** Makes a running maximum or minimum a tournament: max(max(max(a, b), c), d) becomes max(max(a, b), max(c, d)). */
export function balanceExtremes(circuit: Circuit): Circuit {
  // Residues are compared by their difference, which is no order.
  if (circuit.meaning.kind === "residue" || !circuit.ops.includes(Op.select)) return circuit;
  const [uses, sections, { typeIndices }] = [countUses(circuit), sectionsOf(circuit), circuit];
  const kindOf = (node: number): string | undefined => {
    const [condition, ...arms] = operandsOf(circuit, node);
    const isPlain = uses[condition] === 1 && arms.every((arm) => typeIndices[arm] === typeIndices[node]);
    return isPlain ? extremeOf(circuit, node) : undefined;
  };
  // These are read only by the comparison and the selection of the next link.
  const inner = new Set<number>();
  circuit.ops.forEach((_, node) => {
    for (const arm of kindOf(node) ? operandsOf(circuit, node).slice(1) : [])
      if (kindOf(arm) === kindOf(node) && uses[arm] === 2 && sections[arm] === sections[node]) inner.add(arm);
  });
  if (inner.size === 0) return circuit;

  const rewritten = rewriteCircuit(circuit, (out, node) => {
    const [condition, ...pending] = operandsOf(circuit, node);
    if (!kindOf(node) || inner.has(node) || !pending.some((arm) => inner.has(arm))) return out.copy();
    const leaves: number[] = [];
    for (let part = pending.pop(); part !== undefined; part = pending.pop()) {
      if (inner.has(part)) pending.push(...operandsOf(circuit, part).slice(1));
      else leaves.push(out.renamed[part]);
    }
    return balanced(leaves, (a, b) => {
      out.node = condition;
      const isLess = out.emit(Op.less, a, b);
      out.node = node;
      return kindOf(node) === "min" ? out.emit(Op.select, isLess, a, b) : out.emit(Op.select, isLess, b, a);
    });
  });
  return dropDeadCode(rewritten);
}
