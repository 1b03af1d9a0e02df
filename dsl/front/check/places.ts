import type { Expression, ExpressionOf } from "../syntax/ast.ts";
import { checkArray, checkExpression, checkScalar, plainInteger, reject } from "./expressions.ts";
import { operatorFault } from "./operators.ts";
import type { Scope } from "./scope.ts";
import type { Action, Place, Typed } from "./tree.ts";
import { arrayOf, DOUBLE, dimensionsOf, ENC_INT, isReal, scalarOfType, UNKNOWN } from "./types.ts";

/** `a[i][j]` is `a` and the steps to `a[i]` and to `a[i][j]`. */
export function pathOf(typed: Typed): { root: Typed; steps: Extract<Typed, { kind: "element" }>[] } {
  if (typed.kind !== "element") return { root: typed, steps: [] };
  const { root, steps } = pathOf(typed.array);
  return { root, steps: [...steps, typed] };
}

export function checkElement(scope: Scope, expression: ExpressionOf<"element">): Typed {
  const { span } = expression;
  const array = checkArray(scope, expression.array, "cannot be indexed");
  const index = scope.savedIndices.get(expression.index) ?? checkScalar(scope, expression.index);
  const element = array.type.kind === "array" ? array.type.element : UNKNOWN;
  if (index.type.kind !== "encrypted")
    return { kind: "element", array, index: plainInteger(scope, index, "An index"), type: element, span };
  const fault = isReal(index.type)
    ? `An index is an integer, and this is of type ${index.type.name}.`
    : operatorFault("==", index.type, scope.integers);
  if (fault) return reject(scope, index.span, fault);
  const scalar = scalarOfType(element);
  if (scalar === DOUBLE)
    return reject(
      scope,
      span,
      "An encrypted index gives an encrypted value, and a double has no such form. Store the table as EncFixed<I, F>[].",
    );
  return {
    kind: "element",
    array,
    index,
    type: scalar.kind === "plain" ? arrayOf(ENC_INT, dimensionsOf(element)) : element,
    span,
  };
}

function callsAFunction(scope: Scope, expression: unknown): boolean {
  if (typeof expression !== "object" || expression === null) return false;
  const node = expression as Expression;
  return (
    (node.kind === "call" && scope.functions.has(node.callee.text)) ||
    Object.values(node).some((part) => callsAFunction(scope, part))
  );
}

/** `a[f()] += 1` reads and writes one element, so each index that calls a function is computed once, beforehand. */
export function saveIndices(scope: Scope, target: Expression): Action[] {
  if (target.kind !== "element") return [];
  const outer = saveIndices(scope, target.array);
  if (!callsAFunction(scope, target.index)) return outer;
  const value = checkScalar(scope, target.index);
  const saved = {
    kind: "variable",
    slot: scope.reserve(value.type),
    name: "the index",
    type: value.type,
    span: value.span,
  } as const;
  scope.savedIndices.set(target.index, saved);
  return [...outer, { kind: "assign", target: saved, value, span: value.span }];
}

/** A variable or an array element that may be changed. Undefined, once reported, for anything else. */
export function checkPlace(scope: Scope, expression: Expression): Place | undefined {
  const typed = checkExpression(scope, expression);
  if (typed.type === UNKNOWN) return undefined;
  const { root } = pathOf(typed);
  const variable = root.kind === "variable" ? scope.lookUp({ text: root.name, span: root.span }) : undefined;
  if (root.kind !== "variable" || !variable) {
    scope.problems.error(typed.span, "Only a variable or an array element can be changed.");
    return undefined;
  }
  if (variable.constant)
    scope.problems.error(typed.span, `\`${root.name}\` is a constant. To change it, drop the \`const\`.`);
  if (scalarOfType(root.type) !== scalarOfType(typed.type)) {
    scope.problems.error(
      typed.span,
      `Writing at an encrypted index makes every element secret. Declare \`${root.name}\` as EncInt[].`,
    );
  }
  variable.changed = true;
  return typed as Place;
}
