import { type Circuit, constantAt, isComparison, Op, operandsOf, typeOf, ZERO_NODE } from "../../circuit/circuit.ts";
import { flagsOf } from "../../circuit/flags.ts";
import { integerOperation } from "../../clear/integers.ts";
import { type Rewriter, rewriteCircuit } from "./rewrite.ts";

/**
 * Takes the wrappings off what is 0 or 1: `flag == 1` and `flag ? 1 : 0` become `flag`, and `!flag ? a : b` becomes
 * `flag ? b : a`. Any other exact condition becomes `x != 0`. Later passes then see one condition, however it was spelt.
 */
export function simplifyConditions(circuit: Circuit): Circuit {
  const { ops, meaning } = circuit;
  if (meaning.kind === "real" || !ops.some((op) => op >= Op.equal)) return circuit;
  const [flags, operate] = [flagsOf(circuit), integerOperation(circuit)];
  // By node: the flag that it is a copy of, or the complement of the one that it negates.
  const sources = Int32Array.from(ops, (_, node) => node);

  /** Gives a node's one encrypted operand if that is a flag, and what the node is when the flag is 0 and 1. */
  function tableOf(node: number): [flag: number, ifZero: bigint, ifOne: bigint] | undefined {
    if (!flags[node] || !(ops[node] >= Op.equal || ops[node] === Op.convert)) return undefined;
    const operands = operandsOf(circuit, node);
    const [flag, other] = operands.filter((operand) => ops[operand] !== Op.constant);
    if (!flags[flag] || other !== undefined) return undefined;
    const at = (bit: bigint): bigint =>
      operate(
        node,
        operands.map((operand) => (constantAt(circuit, operand) as bigint | undefined) ?? bit),
      );
    return [flag, at(0n), at(1n)];
  }

  function select(out: Rewriter, source: number, yes: number, no: number): number {
    if (source < 0) return out.emit(Op.select, out.renamed[~source], no, yes);
    return out.emit(Op.select, out.renamed[source], yes, no);
  }

  /** A product of a test and a constant is a selection in disguise. */
  function isTest(node: number): boolean {
    return flags[node] === 1 && isComparison(ops[ops[node] === Op.convert ? operandsOf(circuit, node)[0] : node]);
  }

  return rewriteCircuit(circuit, (out, node) => {
    const [flag = 0, ifZero = 0n, ifOne = 0n] = tableOf(node) ?? [];
    if (ifZero * ifOne === 0n && ifZero + ifOne === 1n) {
      const source = ifOne ? sources[flag] : ~sources[flag];
      sources[node] = source;
      if (source >= 0 && typeOf(circuit, source) === typeOf(circuit, node)) return out.renamed[source];
      return ops[node] === Op.convert ? out.copy() : select(out, source, out.constant(1n), out.constant(0n));
    }
    const factors = ops[node] === Op.multiply && !typeOf(circuit, node)?.fraction ? operandsOf(circuit, node) : [];
    const [test, factor] = [factors.find(isTest), factors.find((operand) => ops[operand] === Op.constant)];
    if (test !== undefined && factor !== undefined)
      return select(out, sources[test], out.renamed[factor], out.constant(0n));
    if (ops[node] !== Op.select) return out.copy();
    const [condition, yes, no] = operandsOf(circuit, node);
    if (flags[condition] || meaning.kind !== "exact" || typeOf(circuit, condition) || typeOf(circuit, node))
      return select(out, sources[condition], out.field(1), out.field(2));
    const isNonZero = out.emit(Op.notEqual, out.field(0), ZERO_NODE);
    const isTruth = constantAt(circuit, yes) === 1n && constantAt(circuit, no) === 0n;
    return isTruth ? isNonZero : out.emit(Op.select, isNonZero, out.field(1), out.field(2));
  });
}
