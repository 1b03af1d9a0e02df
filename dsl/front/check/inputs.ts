import type { Declarator, Expression } from "../syntax/ast.ts";
import { checkExpression, checkPlainInteger, checkScalar, reject } from "./expressions.ts";
import type { Scope } from "./scope.ts";
import type { Typed } from "./tree.ts";
import { scalarOfType, type Type, UNKNOWN } from "./types.ts";

/** Its shape and values are checked once they are known, in the same way as those of a file. */
function checkData(scope: Scope, expression: Expression): Typed {
  const { span } = expression;
  if (expression.kind === "list")
    return { kind: "list", items: expression.items.map((item) => checkData(scope, item)), type: UNKNOWN, span };
  const typed = checkExpression(scope, expression);
  return scalarOfType(typed.type).kind === "encrypted"
    ? reject(scope, span, "An input is made of plain values, and this is encrypted already.")
    : typed;
}

export function checkInput(scope: Scope, { name, range: ends, value }: Declarator, type: Type): Typed {
  const { text, span } = name;
  if (!scope.isOutermost)
    scope.problems.error(
      span,
      "An input is read once, so it is declared globally or directly in `main`. Move it there.",
    );
  const twin = scope.inputs.get(text.toLowerCase());
  if (twin) scope.problems.error(span, `A file cannot tell this input from \`${twin}\`. Rename one of them.`);
  else scope.inputs.set(text.toLowerCase(), text);
  const range = ends?.map((end) => checkScalar(scope, end));
  if (range && (range.length !== 2 || range.some((end) => end.type.kind === "encrypted"))) {
    scope.problems.error(span, "A range is two plain numbers, as in `in [0, 255]`.");
  }
  const input = { kind: "input", name: text, range, type, span } as const;
  if (value?.kind !== "call" || value.callee.text !== "random")
    return { ...input, data: value && checkData(scope, value) };
  return { ...input, random: value.args.map((size) => checkPlainInteger(scope, size, "A size")) };
}
