import type { Expression } from "../syntax/ast.ts";
import { checkExpression } from "./expressions.ts";
import type { Scope } from "./scope.ts";
import type { Place } from "./tree.ts";
import { UNKNOWN } from "./types.ts";

/** A variable or an array element that may be changed. Undefined, once reported, for anything else. */
export function checkPlace(scope: Scope, expression: Expression): Place | undefined {
  const typed = checkExpression(scope, expression);
  if (typed.type === UNKNOWN) return undefined;
  const owner = typed.kind === "element" ? typed.array : typed;
  if (owner.kind !== "variable") {
    scope.problems.error(typed.span, "Only a variable or an array element can be changed.");
    return undefined;
  }
  if (scope.lookUp({ text: owner.name, span: owner.span })?.constant) {
    scope.problems.error(typed.span, `\`${owner.name}\` is a constant. To change it, drop the \`const\`.`);
  }
  return typed.kind === "element" ? typed : owner;
}
