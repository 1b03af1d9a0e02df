import { arityOf, type Circuit, operandOf, ZERO_NODE } from "../../circuit/circuit.ts";
import { rewriteCircuit } from "./rewrite.ts";

/** By node: whether some print depends on it. */
export function neededNodes(circuit: Circuit): Uint8Array {
  const { ops } = circuit;
  const needed = new Uint8Array(ops.length);
  needed[ZERO_NODE] = 1;
  for (const print of circuit.prints) if ("node" in print) needed[print.node] = 1;
  for (let node = ops.length - 1; node >= 0; node--) {
    for (let i = 0; needed[node] && i < arityOf(ops[node]); i++) needed[operandOf(circuit, node, i)] = 1;
  }
  return needed;
}

/** Leaves out what no print depends on: y = a·a; print(a); becomes print(a); */
export function dropDeadCode(circuit: Circuit): Circuit {
  const needed = neededNodes(circuit);
  return needed.includes(0) ? rewriteCircuit(circuit, (out, node) => (needed[node] ? out.copy() : ZERO_NODE)) : circuit;
}
