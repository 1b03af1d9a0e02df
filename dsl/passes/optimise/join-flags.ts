import { type Circuit, constantAt, Op, operandsOf, typeOf } from "../../circuit/circuit.ts";
import { flagsOf } from "../../circuit/flags.ts";
import { Scans } from "../../circuit/scans.ts";
import { type Rewriter, rewriteCircuit } from "./rewrite.ts";

/**
 * Writes every way of joining two flags with `&` or `|`, whose chains can be rebalanced and packed: `a && b` and `a·b`
 * become `a & b`, and `if (c) found = 1` becomes `found |= c`.
 */
export function joinFlags(circuit: Circuit): Circuit {
  const { ops } = circuit;
  const flags = flagsOf(circuit);
  const joins = (node: number): boolean =>
    (ops[node] === Op.select || ops[node] === Op.multiply) &&
    flags[node] === 1 &&
    operandsOf(circuit, node).every((operand) => flags[operand]) &&
    operandsOf(circuit, node).filter((operand) => ops[operand] !== Op.constant).length === 2;
  if (!ops.some((_, node) => joins(node))) return circuit;
  // A read at an encrypted index has to stay recognisable, since that bounds it.
  const [scans, isScanned] = [new Scans(circuit), new Uint8Array(ops.length)];
  ops.forEach((_, node) => {
    if (scans.isJoin(node)) for (const operand of operandsOf(circuit, node)) isScanned[operand] = 1;
  });

  function conditionOf(out: Rewriter, condition: number, isNegated: boolean): number {
    if (isNegated) return out.emit(Op.select, out.field(0), out.constant(0n), out.constant(1n));
    return typeOf(circuit, condition) === typeOf(circuit, out.node) ? out.field(0) : out.emit(Op.convert, out.field(0));
  }

  return rewriteCircuit(circuit, (out, node) => {
    if (!joins(node) || isScanned[node]) return out.copy();
    if (ops[node] === Op.multiply) return out.emit(Op.and, out.field(0), out.field(1));
    const [condition, ...arms] = operandsOf(circuit, node);
    const [yes, no] = arms.map((arm) => constantAt(circuit, arm));
    if ((yes ?? no) === undefined) return out.copy();
    const flag = conditionOf(out, condition, yes === 0n || no === 1n);
    return out.emit((yes ?? no) === 1n ? Op.or : Op.and, flag, out.field(yes === undefined ? 1 : 2));
  });
}
