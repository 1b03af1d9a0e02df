import { sectionsOf } from "../../../circuit/circuit.ts";
import { mapWires } from "../../../plan/builder.ts";
import type { Counting } from "../../../plan/counts.ts";
import type { Lowering } from "../../../plan/lowering.ts";
import { type Body, Opcode, type Operations, valueCount } from "../../../plan/plan.ts";

/** An operation moves only among this many, so that few results are made long before they are read. */
const WINDOW = 4096;

/** By operation: the most rotations from its start to the end of the plan. Inputs come before everything. */
function urgencies(operations: Operations, { blindRotations }: Counting): Int32Array {
  const { opcodes, operands, operandStarts, resultStarts } = operations;
  const [after, all] = [new Int32Array(valueCount(operations)), new Int32Array(opcodes.length)];
  const costs = Array.from({ length: Opcode.input + 1 }, (_, opcode) => blindRotations(opcode));
  for (let index = opcodes.length - 1; index >= 0; index--) {
    let most = 0;
    for (let value = resultStarts[index]; value < resultStarts[index + 1]; value++) most = Math.max(most, after[value]);
    all[index] = opcodes[index] === Opcode.input ? 2 ** 30 : most + costs[opcodes[index]];
    for (let at = operandStarts[index]; at < operandStarts[index + 1]; at++)
      after[operands[at]] = Math.max(after[operands[at]], all[index]);
  }
  return all;
}

/** Puts the operations from `start` on in the given order, in place. */
function permute(operations: Operations, start: number, order: number[], renamed: Int32Array): void {
  const end = start + order.length;
  for (const column of [operations.opcodes, operations.nodes]) {
    const old = column.slice(start, end);
    for (let i = 0; i < order.length; i++) column[start + i] = old[order[i] - start];
  }
  function move(starts: Int32Array, place: (from: number, to: number, count: number) => void): void {
    const old = starts.slice(start, end + 1);
    for (let i = 0; i < order.length; i++) {
      const from = old[order[i] - start];
      const count = old[order[i] - start + 1] - from;
      place(from, starts[start + i], count);
      starts[start + i + 1] = starts[start + i] + count;
    }
  }
  function moveItems(starts: Int32Array, items: Int32Array | Float64Array): void {
    const [first, old] = [starts[start], items.slice(starts[start], starts[end])];
    move(starts, (from, to, count) => {
      for (let i = 0; i < count; i++) items[to + i] = old[from - first + i];
    });
  }
  moveItems(operations.operandStarts, operations.operands);
  moveItems(operations.argumentStarts, operations.arguments);
  move(operations.resultStarts, (from, to, count) => {
    for (let i = 0; i < count; i++) renamed[from + i] = to + i;
  });
}

/**
 * Workers take the earliest operation that is ready, so those with the most still to follow go first: an adder's next
 * carry comes before its digit. Nothing leaves its timed region. Unless it is inspected, the plan is changed in place.
 */
export function criticalPathFirst(body: Body, { circuit, inspects }: Lowering, counting: Counting): Body {
  const operations = inspects ? structuredClone(body.operations) : body.operations;
  const { opcodes, nodes, operands } = operations;
  const [urgency, sections] = [urgencies(operations, counting), sectionsOf(circuit)];
  const renamed = new Int32Array(valueCount(operations));
  for (let start = 0; start < opcodes.length; ) {
    const order = [start];
    for (let index = start + 1; order.length < WINDOW && sections[nodes[index]] === sections[nodes[start]]; index++)
      order.push(index);
    // An operation is at least as urgent as its readers, and the sort keeps the order of equals.
    order.sort((a, b) => urgency[b] - urgency[a]);
    permute(operations, start, order, renamed);
    start += order.length;
  }
  for (let at = 0; at < operands.length; at++) operands[at] = renamed[operands[at]];
  return { operations, outputs: mapWires(body.outputs, (value) => renamed[value]) };
}
