import { sectionsOf } from "../../../circuit/circuit.ts";
import { type Budget, PlanBuilder, rewrite } from "../../../plan/builder.ts";
import { argumentAt, type Body, Opcode, operandAt } from "../../../plan/plan.ts";

/**
 * Puts the rotations of one value side by side, and makes equal ones once. They then reach the engine as one
 * operation, and a library that can decomposes the value once for them all.
 */
export function groupRotations(body: Body, budget: Budget): Body {
  const { operations } = body;
  if (!operations.opcodes.includes(Opcode.rotate)) return body;
  const sections = sectionsOf(budget.circuit);
  const keyOf = (index: number): string => `${operandAt(operations, index)} ${sections[operations.nodes[index]]}`;
  /** From steps to the value, once it is made. */
  const groups = new Map<string, Map<number, number | undefined>>();
  operations.opcodes.forEach((opcode, index) => {
    if (opcode !== Opcode.rotate) return;
    groups.set(keyOf(index), (groups.get(keyOf(index)) ?? new Map()).set(argumentAt(operations, index), undefined));
  });
  const builder = new PlanBuilder(budget);
  return rewrite(body, builder, ({ index, opcode, operands, args, copy }) => {
    const group = opcode === Opcode.rotate && groups.get(keyOf(index));
    if (!group) return copy();
    if (group.get(args[0]) === undefined) {
      for (const steps of group.keys()) group.set(steps, builder.emit(opcode, operands, [steps]));
    }
    return group.get(args[0]) as number;
  });
}
