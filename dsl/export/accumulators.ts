/** In a program with no encrypted `input`, nothing declares which values are data and which only start a computation. */

import { spanAround } from "../common/problem.ts";
import type { Expression } from "../front/syntax/ast.ts";
import type { Holder } from "./holders.ts";
import { type NamedInput, shownNumber } from "./inputs.ts";

function partsOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case "element":
      return [expression.array, expression.index];
    case "call":
      return expression.args;
    case "unary":
    case "cast":
      return [expression.operand];
    case "chain":
      return [expression.first, ...expression.links.map(({ right }) => right)];
    case "conditional":
      return [expression.test, expression.yes, expression.no];
    case "list":
      return expression.items;
    default:
      return [];
  }
}

function contains(expression: Expression | undefined, test: (part: Expression) => boolean): boolean {
  return expression !== undefined && (test(expression) || partsOf(expression).some((part) => contains(part, test)));
}

/**
 * An accumulator starts at 0 or 1 and is then assigned again, as `sum` or `found` is. So is a single value of any size
 * into which a loop folds an array, as in `least = min(least, bids[i])`. The `a` of `a = 3; a = a - b;` is data.
 */
export function isAccumulator(input: NamedInput, holders: Holder[]): boolean {
  const variable = spanAround(holders, input.span.start)?.name;
  const later = holders.filter(({ name, start }) => name === variable && start > input.span.start);
  const updates = later.filter(({ value }) => contains(value, ({ kind }) => kind === "name" || kind === "call"));
  const starts = new Set(input.values.map((raw) => Number(shownNumber(raw, input))));
  if ([...starts].every((start) => start === 0 || start === 1)) {
    // A flag has a value for each place that sets it, but a list of bits that differ is data.
    const isFlag = input.values.length > 1 && later.some(({ isConditional, isElement }) => isConditional && !isElement);
    return isFlag || (starts.size === 1 && updates.length > 0);
  }
  return (
    input.values.length === 1 &&
    updates.some(
      ({ value, isRepeated, isElement }) =>
        isRepeated &&
        !isElement &&
        contains(value, (part) => part.kind === "name" && part.text === variable) &&
        contains(value, ({ kind }) => kind === "element"),
    )
  );
}
