import {
  type BinaryOperator,
  type Expression,
  type Link,
  PRECEDENCE,
  TYPE_NAMES,
  type TypeName,
  type UnaryOperator,
} from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { literalValue } from "./literals.ts";

const RANKS = new Map<string, number>(PRECEDENCE.flatMap((level, rank) => level.map((symbol) => [symbol, rank])));
const UNARY = ["-", "+", "~", "!"];

export function parseExpression(cursor: Cursor): Expression {
  const test = parseChain(cursor, 0);
  if (!cursor.accept("?")) return test;
  const yes = parseInner(cursor, ":");
  const no = cursor.nested(() => parseExpression(cursor));
  return { kind: "conditional", test, yes, no, span: cursor.since(test.span) };
}

function parseInner(cursor: Cursor, closer: string): Expression {
  const inner = cursor.nested(() => parseExpression(cursor));
  cursor.expect(closer);
  return inner;
}

export function parseItems(cursor: Cursor, closer: string): Expression[] {
  return cursor.nested(() => cursor.separated(closer, () => parseExpression(cursor)));
}

/** Precedence climbing: takes operators of rank `lowest` and tighter. */
function parseChain(cursor: Cursor, lowest: number): Expression {
  const first = parseUnary(cursor);
  const links: Link[] = [];
  for (let rank = RANKS.get(cursor.peek().text) ?? -1; rank >= lowest; rank = RANKS.get(cursor.peek().text) ?? -1) {
    const operator = cursor.take().text as BinaryOperator;
    links.push({ operator, right: parseChain(cursor, rank + 1) });
  }
  return links.length > 0 ? { kind: "chain", first, links, span: cursor.since(first.span) } : first;
}

/** A name and its sizes, as in `EncFixed<8, W - 8>`, without any brackets. */
function parseScalarType(cursor: Cursor): TypeName {
  const { text, span } = cursor.name();
  const sizes = cursor.accept("<")
    ? cursor.nested(() => cursor.separated(">", () => parseChain(cursor, RANKS.get("+") ?? 0)))
    : [];
  return { text, sizes, dimensions: 0, span: cursor.since(span) };
}

export function parseType(cursor: Cursor): TypeName {
  const type = parseScalarType(cursor);
  let dimensions = 0;
  for (; cursor.accept("["); dimensions++) cursor.expect("]");
  return { ...type, dimensions, span: cursor.since(type.span) };
}

/** `new int[2][3]`, or `new int[2][]` for rows that are empty so far. */
function parseNew(cursor: Cursor): Expression {
  const first = cursor.previous;
  const [element, sizes] = [parseScalarType(cursor), [] as Expression[]];
  do {
    cursor.expect("[");
    if (sizes.length > 0 && cursor.accept("]")) element.dimensions++;
    else if (element.dimensions > 0) cursor.expected("`]`");
    else sizes.push(parseInner(cursor, "]"));
  } while (cursor.at("["));
  return { kind: "new", element, sizes, span: cursor.since(first) };
}

function parseUnary(cursor: Cursor): Expression {
  if (cursor.at("(") && TYPE_NAMES.includes(cursor.peek(1).text)) {
    const [first, type] = [cursor.take(), parseType(cursor)];
    cursor.expect(")");
    return { kind: "cast", type, operand: cursor.nested(() => parseUnary(cursor)), span: cursor.since(first) };
  }
  if (!UNARY.includes(cursor.peek().text)) return parsePostfix(cursor, parsePrimary(cursor));
  const token = cursor.take();
  const operand = cursor.nested(() => parseUnary(cursor));
  return { kind: "unary", operator: token.text as UnaryOperator, operand, span: cursor.since(token) };
}

function parsePostfix(cursor: Cursor, inner: Expression): Expression {
  let outer: Expression;
  if (cursor.accept("[")) {
    outer = { kind: "element", array: inner, index: parseInner(cursor, "]"), span: cursor.since(inner.span) };
  } else if (cursor.accept(".")) {
    outer = { kind: "member", object: inner, member: cursor.name(), span: cursor.since(inner.span) };
  } else {
    return inner;
  }
  return cursor.nested(() => parsePostfix(cursor, outer));
}

function parsePrimary(cursor: Cursor): Expression {
  const first = cursor.peek();
  if (first.kind === "number" || first.kind === "character") {
    const value = literalValue(cursor.take(), cursor.problems);
    const span = cursor.since(first);
    return value === undefined ? { kind: "error", span } : { kind: "literal", value, span };
  }
  if (cursor.accept("true") || cursor.accept("false")) {
    return { kind: "literal", value: first.text === "true", span: cursor.since(first) };
  }
  if (cursor.accept("(")) return { ...parseInner(cursor, ")"), span: cursor.since(first) };
  if (cursor.accept("{")) return { kind: "list", items: parseItems(cursor, "}"), span: cursor.since(first) };
  if (cursor.accept("new")) return parseNew(cursor);
  if (!cursor.atName()) cursor.expected("a value");
  const name = cursor.name();
  if (!cursor.accept("(")) return { kind: "name", ...name };
  return { kind: "call", callee: name, args: parseItems(cursor, ")"), span: cursor.since(first) };
}
