import type { Limits } from "../../common/limits.ts";
import type { Problems } from "../../common/problem.ts";
import type { FunctionDefinition, Pragma, Program } from "./ast.ts";
import { Cursor } from "./cursor.ts";
import { parseExpression, parseType } from "./expressions.ts";
import { tokenize } from "./lexer.ts";
import { atDeclaration, atFunction, parseBlock, parseDeclaration, recovering } from "./statements.ts";

function parsePragma(cursor: Cursor): Pragma {
  const hash = cursor.take();
  if (!cursor.accept("pragma")) cursor.fail(hash, "The only directive is `#pragma`. Remove this line.");
  const name = cursor.name();
  if (cursor.peek().startsLine) cursor.fail(name.span, `Give it a number, as in \`#pragma ${name.text} 17\`.`);
  const value = parseExpression(cursor);
  cursor.accept(";");
  return { name, value };
}

function parseFunction(cursor: Cursor): FunctionDefinition {
  const result = cursor.at("void")
    ? { text: "void", sizes: [], dimensions: 0, span: cursor.take() }
    : parseType(cursor);
  const name = cursor.name();
  cursor.expect("(");
  cursor.accept("void");
  const parameters = cursor.separated(")", () => ({
    constant: cursor.accept("const"),
    type: parseType(cursor),
    name: cursor.name(),
  }));
  if (cursor.at(";"))
    cursor.fail(name.span, "A function needs no prototype: it can be called from above. Remove this line.");
  return { result, name, parameters, body: parseBlock(cursor) };
}

function parseItem(cursor: Cursor, program: Program): void {
  if (cursor.at("#")) program.pragmas.push(parsePragma(cursor));
  else if (atFunction(cursor)) program.functions.push(parseFunction(cursor));
  else if (atDeclaration(cursor)) program.globals.push(parseDeclaration(cursor));
  else if (cursor.at("}")) cursor.fail(cursor.peek(), "This `}` closes nothing. Remove it, or add the `{` above.");
  else if (cursor.peek().kind === "invalid") cursor.take();
  else if (!cursor.accept(";")) cursor.fail(cursor.peek(), "Statements go inside `int main(void) { … }`.");
}

/** Always gives a tree. What could not be parsed is left out of it, and reported. */
export function parse(source: string, problems: Problems, limits: Limits): Program {
  const program: Program = { pragmas: [], globals: [], functions: [] };
  const tokens = tokenize(source, problems);
  if (!tokens) return program;
  const cursor = new Cursor(tokens, problems, limits.nesting);
  while (!cursor.atEnd) recovering(cursor, () => parseItem(cursor, program));
  return program;
}
