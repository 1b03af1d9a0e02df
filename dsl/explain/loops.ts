import { BROWSER_LIMITS } from "../common/limits.ts";
import { Problems, type Span, spanning } from "../common/problem.ts";
import type { Statement } from "../front/syntax/ast.ts";
import { parse } from "../front/syntax/parser.ts";

export interface Loop extends Span {
  inner: Loop[];
}

function loopsOf(statement: Statement | undefined): Loop[] {
  if (statement?.kind === "loop")
    return [{ ...spanning(statement.span, statement.body.span), inner: loopsOf(statement.body) }];
  if (statement?.kind === "block") return statement.body.flatMap(loopsOf);
  if (statement?.kind === "switch") return statement.sections.flatMap(({ body }) => loopsOf(body));
  if (statement?.kind !== "if") return [];
  return [...statement.branches.map(({ body }) => body), statement.otherwise].flatMap(loopsOf);
}

/** The outermost loops of a program that compiles, in the source's order. */
export function loopsIn(source: string): Loop[] {
  return parse(source, new Problems(), BROWSER_LIMITS).functions.flatMap(({ body }) => loopsOf(body));
}
