import { type Budget, PlanBuilder, rewrite } from "./builder.ts";
import { type Body, FALSE, operandsAt, valueCount, wiresOf } from "./plan.ts";

/** Drops what neither a print nor a value in `kept` depends on, such as the carry out of an adder's top bit. */
export function prune(body: Body, budget: Budget, kept: Iterable<number> = []): Body {
  const { operations } = body;
  const { opcodes, resultStarts } = operations;
  const used = new Uint8Array(valueCount(operations));
  for (const wires of [kept, ...body.outputs.map(wiresOf)]) for (const wire of wires) if (wire >= 0) used[wire] = 1;
  const needed = new Uint8Array(opcodes.length);
  for (let index = opcodes.length - 1; index >= 0; index--) {
    for (let value = resultStarts[index]; value < resultStarts[index + 1]; value++) needed[index] |= used[value];
    if (needed[index]) for (const operand of operandsAt(operations, index)) used[operand] = 1;
  }
  if (!needed.includes(0)) return body;
  return rewrite(body, new PlanBuilder(budget), ({ index, copy }) => (needed[index] ? copy() : FALSE));
}
