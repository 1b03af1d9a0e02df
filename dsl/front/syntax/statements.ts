import type { Expression, Section, Statement, StatementOf } from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { atDeclaration, atFunction, atTypeDefinition, parseDeclaration, parseTypeDefinition } from "./declarations.ts";
import { parseExpression, parseInner, updated } from "./expressions.ts";
import { recovering } from "./recovery.ts";

/** The colon of a `case` is looked for among this many tokens. */
const LONGEST_LABEL = 64;
const COMPOUND = /^([-+*/%&|^]|<<|>>>?)=$/;

/** Each further `=` of `a = b = 0` assigns too. */
function parseAssigned(cursor: Cursor): Expression {
  const target = parseExpression(cursor);
  if (!cursor.accept("=")) return target;
  const value = cursor.nested(() => parseAssigned(cursor));
  return { kind: "update", target, value, givesOld: false, span: cursor.since(target.span) };
}

/** An assignment, an increment or a call, without a semicolon. */
function parseSimple(cursor: Cursor): Statement {
  const first = cursor.peek();
  if (!cursor.atName() && !cursor.at("++") && !cursor.at("--")) cursor.expected("a statement");
  const target = parseExpression(cursor);
  if (target.kind === "call") return target;
  if (target.kind === "update")
    return { kind: "assignment", target: target.target, value: target.value, span: target.span };
  if (COMPOUND.test(cursor.peek().text)) {
    const [operator, right] = [cursor.take().text.slice(0, -1), parseExpression(cursor)];
    const span = cursor.since(first);
    return { kind: "assignment", target, value: updated(target, operator, span, right), span };
  }
  if (target.kind === "chain") cursor.fail(target.span, "This value is not used. Assign it with `=`, or `print` it.");
  cursor.expect("=");
  return { kind: "assignment", target, value: parseAssigned(cursor), span: cursor.since(first) };
}

/** Commas can join several, as in `i++, j--`. */
function parseSimples(cursor: Cursor): Statement {
  const body = [parseSimple(cursor)];
  while (cursor.accept(",")) body.push(parseSimple(cursor));
  return body.length === 1 ? body[0] : { kind: "block", body, span: cursor.since(body[0].span) };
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
  const step = cursor.at(")") ? undefined : parseSimples(cursor);
  cursor.expect(")");
  return { kind: "loop", start, test, step, span: cursor.since(first), body: parseBody(cursor) };
}

function parseDo(cursor: Cursor): Statement {
  const [span, body] = [cursor.since(cursor.take()), parseBlock(cursor)];
  cursor.expect("while");
  const test = parseTest(cursor);
  cursor.endStatement();
  return { kind: "loop", test, body, testsLast: true, span };
}

/** A variable or a function can be called `case` or `default`, and then no colon follows. */
function atLabel(cursor: Cursor): boolean {
  if (!cursor.at("case")) return cursor.at("default") && cursor.at(":", 1);
  let ahead = 1;
  while (ahead < LONGEST_LABEL && ![":", "?", ";", "{", "}", ""].includes(cursor.peek(ahead).text)) ahead++;
  return cursor.at(":", ahead);
}

function parseSection(cursor: Cursor): Section {
  const labels: Section["labels"] = [];
  if (!atLabel(cursor)) cursor.problems.error(cursor.peek(), "A `switch` starts with `case 1:` or `default:`.");
  while (atLabel(cursor)) {
    recovering(cursor, () => {
      if (cursor.take().text === "case") labels.push(parseInner(cursor, ":"));
      else if (cursor.accept(":")) labels.push(undefined);
    });
  }
  const first = cursor.previous;
  return { labels, body: { kind: "block", body: parseStatements(cursor, atLabel), span: cursor.since(first) } };
}

function parseSwitch(cursor: Cursor): Statement {
  const [first, subject] = [cursor.take(), parseTest(cursor)];
  const [span, opening, sections] = [cursor.since(first), cursor.take(), [] as Section[]];
  while (!cursor.at("}") && !cursor.atEnd) sections.push(parseSection(cursor));
  cursor.close(opening);
  return { kind: "switch", subject, sections, span };
}

/** A statement that ends in a semicolon, the empty one included. */
function parseTerminated(cursor: Cursor): Statement {
  const first = cursor.peek();
  let statement: Statement;
  if (cursor.at(";")) statement = { kind: "block", body: [], span: first };
  else if (cursor.accept("break")) statement = { kind: "break", span: first };
  else if (cursor.accept("continue")) statement = { kind: "continue", span: first };
  else if (!cursor.accept("return")) statement = parseSimples(cursor);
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
  if (cursor.at("do") && cursor.at("{", 1)) return parseDo(cursor);
  if (cursor.at("switch") && cursor.afterParentheses(1) === "{") return parseSwitch(cursor);
  if (atLabel(cursor)) cursor.fail(first, `\`${first.text}\` belongs directly inside a \`switch\`.`);
  if (atTypeDefinition(cursor)) return parseTypeDefinition(cursor);
  if (atFunction(cursor))
    cursor.fail(first, "A function goes outside `main`. Move it, or close the block above with `}`.");
  if (cursor.at("#")) cursor.fail(first, "A `#pragma` goes outside `main`, at the top of the program.");
  return atDeclaration(cursor) ? parseDeclaration(cursor) : parseTerminated(cursor);
}

function parseStatements(cursor: Cursor, endsEarly?: (cursor: Cursor) => boolean): Statement[] {
  const body: Statement[] = [];
  while (!cursor.at("}") && !cursor.atEnd && !endsEarly?.(cursor)) {
    const statement = cursor.nested(() => recovering(cursor, () => parseStatement(cursor)));
    if (statement) body.push(statement);
  }
  return body;
}

export function parseBlock(cursor: Cursor): Statement {
  const opening = cursor.peek();
  cursor.expect("{");
  const body = parseStatements(cursor);
  cursor.close(opening);
  return { kind: "block", body, span: cursor.since(opening) };
}
