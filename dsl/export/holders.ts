/** Which of the program's names the value of an expression goes to. */

import type { Span } from "../common/problem.ts";
import type { Expression, Program, Statement } from "../front/syntax/ast.ts";

export interface Holder extends Span {
  name: string;
  /** It is an `input` declaration. */
  isInput?: boolean;
  /** An assignment has its value, and says whether it goes to an element, and stands in a loop or in a branch. */
  value?: Expression;
  isElement?: boolean;
  isRepeated?: boolean;
  isConditional?: boolean;
}

function rootOf(place: Expression | undefined): string {
  if (place?.kind === "element") return rootOf(place.array);
  if (place?.kind === "member") return rootOf(place.object);
  return place?.kind === "name" ? place.text : "value";
}

/** `result` names what the function returns. */
function holdersIn(statement: Statement | undefined, result: string): Holder[] {
  const within = (...statements: (Statement | undefined)[]): Holder[] =>
    statements.flatMap((each) => holdersIn(each, result));
  switch (statement?.kind) {
    case "declaration":
      return statement.declarators.map(({ name, value }) => ({
        start: name.span.start,
        end: (value ?? name).span.end,
        name: name.text,
        isInput: statement.input,
      }));
    case "assignment": {
      const { span, target, value } = statement;
      return [{ ...span, name: rootOf(target), value, isElement: target.kind === "element" }];
    }
    case "call":
      return [{ ...statement.span, name: /^print/.test(statement.callee.text) ? "result" : rootOf(statement.args[0]) }];
    case "return":
      return statement.value ? [{ ...statement.value.span, name: result }] : [];
    case "block":
      return statement.body.flatMap((each) => holdersIn(each, result));
    case "if":
      return [
        ...statement.branches.flatMap(({ test, body }) => [{ ...test.span, name: "condition" }, ...within(body)]),
        ...within(statement.otherwise),
      ].map((holder) => ({ ...holder, isConditional: true }));
    case "switch":
      return statement.sections
        .flatMap(({ body }) => within(body))
        .map((holder) => ({ ...holder, isConditional: true }));
    case "loop":
      return within(statement.start, statement.step, statement.body).map((holder) => ({ ...holder, isRepeated: true }));
    default:
      return [];
  }
}

/** Returns them in the source's order. */
export function holdersOf({ globals, functions }: Program): Holder[] {
  return [
    ...globals.flatMap((statement) => holdersIn(statement, "value")),
    ...functions.flatMap(({ name, body }) => holdersIn(body, name.text)),
  ].sort((a, b) => a.start - b.start);
}
