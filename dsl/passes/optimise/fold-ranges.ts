import { type Circuit, isComparison, isOrdering, Op, operandsOf, typeOf } from "../../circuit/circuit.ts";
import { intervalsOf, widestFormatOf } from "../../clear/node-intervals.ts";
import type { Interval } from "../../common/meaning.ts";
import { rewriteCircuit } from "./rewrite.ts";

function outcomeOf(op: Op, [a, b]: Interval<bigint>[]): boolean | undefined {
  if (op === Op.less) return a[1] < b[0] ? true : a[0] >= b[1] ? false : undefined;
  if (op === Op.lessOrEqual) return a[1] <= b[0] ? true : a[0] > b[1] ? false : undefined;
  return a[1] < b[0] || b[1] < a[0] ? op === Op.notEqual : undefined;
}

/** Drops the tests that types and declared ranges decide: for x in [0, 9], x < 1000 becomes 1, and max(0, x) becomes x. */
export function foldRanges(circuit: Circuit): Circuit {
  const { ops, meaning } = circuit;
  // With a word size, a list gives its length to whatever is computed from it, and rotations show that.
  const keepsLengths = meaning.kind === "word" && ops.includes(Op.rotate);
  if (meaning.kind === "real" || meaning.kind === "residue" || keepsLengths || !ops.some(isComparison)) return circuit;
  const intervals = intervalsOf(circuit, widestFormatOf(circuit));
  // By node: the earlier one that it has become, or itself.
  const same = Int32Array.from(ops, (_, node) => node);

  function armTaken(node: number): number | undefined {
    const [condition, yes, no] = operandsOf(circuit, node).map((operand) => same[operand]);
    if (!isOrdering(ops[condition])) return undefined;
    const [left, right] = operandsOf(circuit, condition).map((operand) => same[operand]);
    const [a, b] = [intervals[left], intervals[right]];
    // Between the two things compared, a tie can go either way.
    const isExtreme = (yes === left && no === right) || (yes === right && no === left);
    const outcome = isExtreme ? a[1] <= b[0] || (a[0] >= b[1] ? false : undefined) : outcomeOf(ops[condition], [a, b]);
    return outcome === undefined ? undefined : outcome ? yes : no;
  }

  const outcomes = new Map<number, boolean>();
  ops.forEach((op, node) => {
    const arm = op === Op.select ? armTaken(node) : undefined;
    if (arm !== undefined && typeOf(circuit, arm) === typeOf(circuit, node)) same[node] = arm;
    if (!isComparison(op)) return;
    const outcome = outcomeOf(
      op,
      operandsOf(circuit, node).map((operand) => intervals[same[operand]]),
    );
    if (outcome !== undefined) outcomes.set(node, outcome);
  });
  if (outcomes.size === 0 && same.every((other, node) => other === node)) return circuit;
  return rewriteCircuit(circuit, (out, node) => {
    if (outcomes.has(node)) return out.constant(BigInt(outcomes.get(node) as boolean));
    return same[node] === node ? out.copy() : out.renamed[same[node]];
  });
}
