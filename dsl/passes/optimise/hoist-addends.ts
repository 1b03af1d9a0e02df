import { type Circuit, constantAt, Op, operandsOf, typeOf, ZERO_NODE } from "../../circuit/circuit.ts";
import { dropDeadCode } from "./drop-dead-code.ts";
import { type Rewriter, rewriteCircuit } from "./rewrite.ts";

/** A node is an old node plus an addend, which is emitted only if it is wanted. */
type Split = [base: number, addend: () => number];

/** A read at an encrypted index is Σ (i == k ? a[k] : 0). This gives the a[k] that it is where `condition` holds. */
function readUnder(circuit: Circuit, condition: number, sum: number): number | undefined {
  const [index, position] = operandsOf(circuit, condition);
  if (circuit.ops[condition] !== Op.equal || constantAt(circuit, position) === undefined) return undefined;
  const [pending, found] = [[sum], [] as number[]];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    const [flag, yes, no] = operandsOf(circuit, node);
    if (circuit.ops[node] === Op.add) {
      // Such a sum is balanced, so a long chain is some other sum.
      if (pending.push(flag, yes) > 64) return undefined;
      continue;
    }
    if (circuit.ops[node] !== Op.select || no !== ZERO_NODE || circuit.ops[flag] !== Op.equal) return undefined;
    const [tested, other] = operandsOf(circuit, flag);
    if (tested !== index || constantAt(circuit, other) === undefined) return undefined;
    if (constantAt(circuit, other) === constantAt(circuit, position)) found.push(yes);
  }
  return found.length === 1 ? found[0] : undefined;
}

/**
 * Counting under an encrypted condition is a chain of selections, as deep as the count is long. This takes the count
 * out of them: c ? t + 1 : t becomes t + (c ? 1 : 0), and so does each element of `tally[vote]++`.
 */
export function hoistAddends(circuit: Circuit): Circuit {
  if (!["exact", "real"].includes(circuit.meaning.kind) || !circuit.ops.includes(Op.select)) return circuit;
  const hoisted = new Map<number, Split>();

  function splitsOf(out: Rewriter, node: number): Split[] {
    const [op, [a, b], known] = [circuit.ops[node], operandsOf(circuit, node), hoisted.get(node)];
    if (known) return [known];
    if (op === Op.subtract) return [[a, () => out.emit(Op.negate, out.renamed[b])]];
    return op === Op.add ? [a, b].map((base, i) => [base, () => out.renamed[i === 0 ? b : a]]) : [];
  }

  const rewritten = rewriteCircuit(circuit, (out, node) => {
    if (circuit.ops[node] !== Op.select || typeOf(circuit, node)) return out.copy();
    const [condition, yes, no] = operandsOf(circuit, node);
    const ofYes = splitsOf(out, yes).find(([base]) => base === no || readUnder(circuit, condition, base) === no);
    const ofNo = ofYes ? undefined : splitsOf(out, no).find(([base]) => base === yes);
    if (!ofYes && !ofNo) return out.copy();
    const addend = out.emit(Op.select, out.field(0), ofYes?.[1]() ?? ZERO_NODE, ofNo?.[1]() ?? ZERO_NODE);
    const base = ofYes ? no : yes;
    hoisted.set(node, [base, () => addend]);
    return out.emit(Op.add, out.renamed[base], addend);
  });
  return hoisted.size > 0 ? dropDeadCode(rewritten) : circuit;
}
