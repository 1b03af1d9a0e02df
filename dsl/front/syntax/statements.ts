import {
  type BinaryOperator,
  type Declarator,
  type Expression,
  type Statement,
  type StatementOf,
  TYPE_NAMES,
  type TypeName,
} from "./ast.ts";
import { type Cursor, GIVE_UP } from "./cursor.ts";
import { parseExpression, parseItems, parseType } from "./expressions.ts";

const COMPOUND = /^([-+*/%&|^]|<<|>>>?)=$/;
const OPENS_STATEMENT = ["if", "while", "for", "return", "break", "continue", "const"];

/** Runs `parse`. After a syntax error, skips to the next statement, so that one error does not hide the next. */
export function recovering<T>(cursor: Cursor, parse: () => T): T | undefined {
  const from = cursor.position;
  try {
    return parse();
  } catch (error) {
    if (error !== GIVE_UP) throw error;
  }
  const failedAt = cursor.position;
  cursor.position = from;
  // A list's braces are part of the statement. Any other brace opens or closes a block.
  for (let lists = 0; !cursor.atEnd; ) {
    const opensList = cursor.at("{") && (lists > 0 || ["=", "(", ","].includes(cursor.previous.text));
    const closesList = cursor.at("}") && lists > 0;
    const atBlock = (cursor.at("{") && !opensList) || (cursor.at("}") && !closesList);
    const atStatement = cursor.peek().startsLine && (OPENS_STATEMENT.includes(cursor.peek().text) || cursor.atName());
    const free = cursor.position >= failedAt && cursor.position > from;
    if (free && (atBlock || (atStatement && lists === 0))) break;
    lists += Number(opensList) - Number(closesList);
    if (cursor.take().text === ";" && cursor.position > failedAt) break;
  }
  return undefined;
}

export function atDeclaration(cursor: Cursor): boolean {
  const arrayType = cursor.at("[", 1) && cursor.at("]", 2);
  const sizedType = TYPE_NAMES.includes(cursor.peek().text) && cursor.at("<", 1);
  return cursor.at("const") || (cursor.atName() && (cursor.atName(1) || arrayType || sizedType));
}

export function atFunction(cursor: Cursor): boolean {
  if (!cursor.at("void") && !atDeclaration(cursor)) return false;
  let name = 1;
  if (cursor.at("<", name)) while (![">", ";", ""].includes(cursor.peek(name++).text));
  while (cursor.at("[", name) && cursor.at("]", name + 1)) name += 2;
  return cursor.atName(name) && cursor.at("(", name + 1);
}

function parseDeclarator(cursor: Cursor, type: TypeName): Declarator {
  const name = cursor.name();
  const parsed = recovering(cursor, (): Declarator => {
    if (cursor.at("[")) {
      const form = `${type.text}[] ${name.text} = new ${type.text}[n];`;
      cursor.fail(cursor.peek(), `The brackets go with the type: write \`${form}\`.`);
    }
    if (cursor.accept("in")) cursor.expect("[");
    const range = cursor.previous.text === "[" ? parseItems(cursor, "]") : undefined;
    return { name, range, value: cursor.accept("=") ? parseExpression(cursor) : undefined };
  });
  // The name is declared all the same, which spares an error at each of its uses.
  return parsed ?? { name, value: { kind: "error", span: name.span } };
}

/** Takes its semicolon too. */
export function parseDeclaration(cursor: Cursor): Statement {
  const first = cursor.peek();
  const constant = cursor.accept("const");
  // It is no keyword: T2's programs call variables `input`.
  const input = cursor.atName(1) && cursor.accept("input");
  const type = parseType(cursor);
  const declarators: Declarator[] = [];
  do declarators.push(parseDeclarator(cursor, type));
  while (cursor.accept(","));
  const span = cursor.since(first);
  if (declarators.at(-1)?.value?.kind !== "error") cursor.endStatement();
  return { kind: "declaration", constant, input, type, declarators, span };
}

/** An assignment, an increment or a call, without a semicolon. */
function parseSimple(cursor: Cursor): Statement {
  const first = cursor.peek();
  const prefixed = cursor.accept("++") || cursor.accept("--");
  if (!cursor.atName()) cursor.expected("a statement");
  const target = parseExpression(cursor);
  if (target.kind === "call" && !prefixed) return target;
  const update = (operator: string, right: Expression): Statement => {
    const span = cursor.since(first);
    const links = [{ operator: operator as BinaryOperator, right }];
    return { kind: "assignment", target, value: { kind: "chain", first: target, links, span }, span };
  };
  if (prefixed || cursor.accept("++") || cursor.accept("--")) {
    const { text } = prefixed ? first : cursor.previous;
    return update(text[0], { kind: "literal", value: 1n, span: cursor.since(first) });
  }
  if (COMPOUND.test(cursor.peek().text)) return update(cursor.take().text.slice(0, -1), parseExpression(cursor));
  if (target.kind === "chain") cursor.fail(target.span, "This value is not used. Assign it with `=`, or `print` it.");
  cursor.expect("=");
  return { kind: "assignment", target, value: parseExpression(cursor), span: cursor.since(first) };
}

function parseTest(cursor: Cursor): Expression {
  cursor.expect("(");
  const test = parseExpression(cursor);
  if (cursor.at("=")) cursor.fail(cursor.peek(), "`=` assigns. To compare, write `==`.");
  cursor.expect(")");
  return test;
}

/** The body of a branch or a loop counts as one level of nesting, with or without braces. */
function parseBody(cursor: Cursor): Statement {
  if (cursor.at("{")) return parseBlock(cursor);
  const only = cursor.nested(() => parseStatement(cursor));
  return { kind: "block", body: [only], span: only.span };
}

function parseIf(cursor: Cursor): Statement {
  const span = cursor.since(cursor.previous);
  const branches: StatementOf<"if">["branches"] = [];
  do {
    branches.push({ test: parseTest(cursor), body: parseBody(cursor) });
    if (!cursor.accept("else")) return { kind: "if", branches, span };
  } while (cursor.accept("if"));
  return { kind: "if", branches, otherwise: parseBody(cursor), span };
}

function parseFor(cursor: Cursor): Statement {
  const first = cursor.previous;
  cursor.expect("(");
  const start = atDeclaration(cursor) ? parseDeclaration(cursor) : parseTerminated(cursor);
  const test = cursor.at(";") ? undefined : parseExpression(cursor);
  cursor.expect(";");
  const step = cursor.at(")") ? undefined : parseSimple(cursor);
  cursor.expect(")");
  return { kind: "loop", start, test, step, span: cursor.since(first), body: parseBody(cursor) };
}

/** A statement that ends in a semicolon, the empty one included. */
function parseTerminated(cursor: Cursor): Statement {
  const first = cursor.peek();
  let statement: Statement;
  if (cursor.at(";")) statement = { kind: "block", body: [], span: first };
  else if (cursor.accept("break")) statement = { kind: "break", span: first };
  else if (cursor.accept("continue")) statement = { kind: "continue", span: first };
  else if (!cursor.accept("return")) statement = parseSimple(cursor);
  else statement = { kind: "return", value: cursor.at(";") ? undefined : parseExpression(cursor), span: first };
  cursor.endStatement();
  return statement;
}

function parseStatement(cursor: Cursor): Statement {
  const first = cursor.peek();
  if (cursor.at("{")) return parseBlock(cursor);
  if (cursor.accept("if")) return parseIf(cursor);
  if (cursor.accept("for")) return parseFor(cursor);
  if (cursor.accept("while")) {
    return { kind: "loop", test: parseTest(cursor), span: cursor.since(first), body: parseBody(cursor) };
  }
  if (atFunction(cursor))
    cursor.fail(first, "A function goes outside `main`. Move it, or close the block above with `}`.");
  if (cursor.at("#")) cursor.fail(first, "A `#pragma` goes outside `main`, at the top of the program.");
  return atDeclaration(cursor) ? parseDeclaration(cursor) : parseTerminated(cursor);
}

export function parseBlock(cursor: Cursor): Statement {
  const opening = cursor.peek();
  cursor.expect("{");
  const body: Statement[] = [];
  while (!cursor.at("}") && !cursor.atEnd) {
    const statement = cursor.nested(() => recovering(cursor, () => parseStatement(cursor)));
    if (statement) body.push(statement);
  }
  // An unclosed comment has swallowed the brace, and has been reported.
  if (!cursor.accept("}") && cursor.previous.kind !== "invalid") {
    cursor.problems.error(opening, "This `{` is never closed. Add a `}`.");
  }
  return { kind: "block", body, span: cursor.since(opening) };
}
