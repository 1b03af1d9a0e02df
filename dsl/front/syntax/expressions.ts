import type { Span } from "../../common/problem.ts";
import {
  type BinaryOperator,
  type Expression,
  type Link,
  type Name,
  PRECEDENCE,
  TYPE_NAMES,
  type TypeName,
  type UnaryOperator,
} from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { literalValue, stringBytes } from "./literals.ts";

const RANKS = new Map<string, number>(PRECEDENCE.flatMap((level, rank) => level.map((symbol) => [symbol, rank])));
const UNARY = ["-", "+", "~", "!", "++", "--"];

export function parseExpression(cursor: Cursor): Expression {
  const test = parseChain(cursor, 0);
  if (!cursor.accept("?")) return test;
  const yes = parseInner(cursor, ":");
  const no = cursor.nested(() => parseExpression(cursor));
  return { kind: "conditional", test, yes, no, span: cursor.since(test.span) };
}

export function parseInner(cursor: Cursor, closer: string): Expression {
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

/** Gives `target + right` for `target += right`, and with no `right`, `target + 1` for `target++`. */
export function updated(target: Expression, operator: string, span: Span, right?: Expression): Expression {
  const links = [
    { operator: operator as BinaryOperator, right: right ?? { kind: "literal", value: 1n, span } },
  ] satisfies Link[];
  return { kind: "chain", first: target, links, span };
}

function increment(target: Expression, symbol: string, givesOld: boolean, span: Span): Expression {
  return { kind: "update", target, value: updated(target, symbol[0], span), givesOld, span };
}

/** C writes `struct Point p` where `Point p` would do. */
export function atTag(cursor: Cursor, ahead = 0): boolean {
  return (cursor.at("struct", ahead) || cursor.at("enum", ahead)) && cursor.atName(ahead + 1);
}

function parseList(cursor: Cursor): Expression {
  const [first, fields] = [cursor.previous, [] as (Name | undefined)[]];
  const items = cursor.nested(() =>
    cursor.separated("}", () => {
      const field = cursor.accept(".") ? cursor.name() : undefined;
      if (field) cursor.expect("=");
      fields.push(field);
      return parseExpression(cursor);
    }),
  );
  return { kind: "list", items, ...(fields.some(Boolean) && { fields }), span: cursor.since(first) };
}

/** A name and its sizes, as in `EncFixed<8, W - 8>`, without any brackets. */
function parseScalarType(cursor: Cursor): TypeName {
  if (atTag(cursor)) cursor.take();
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

function atCast(cursor: Cursor): boolean {
  if (!cursor.at("(")) return false;
  const { text } = cursor.peek(1);
  return TYPE_NAMES.includes(text) || atTag(cursor, 1) || (cursor.typeNames.has(text) && cursor.at(")", 2));
}

function parseUnary(cursor: Cursor): Expression {
  if (atCast(cursor)) {
    const [first, type] = [cursor.take(), parseType(cursor)];
    cursor.expect(")");
    return { kind: "cast", type, operand: cursor.nested(() => parseUnary(cursor)), span: cursor.since(first) };
  }
  if (!UNARY.includes(cursor.peek().text)) return parsePostfix(cursor, parsePrimary(cursor));
  const token = cursor.take();
  const operand = cursor.nested(() => parseUnary(cursor));
  if (token.text.length === 2) return increment(operand, token.text, false, cursor.since(token));
  return { kind: "unary", operator: token.text as UnaryOperator, operand, span: cursor.since(token) };
}

function parsePostfix(cursor: Cursor, inner: Expression): Expression {
  let outer: Expression;
  if (cursor.accept("[")) {
    outer = { kind: "element", array: inner, index: parseInner(cursor, "]"), span: cursor.since(inner.span) };
  } else if (cursor.accept(".")) {
    outer = { kind: "member", object: inner, member: cursor.name(), span: cursor.since(inner.span) };
  } else if (cursor.at("++") || cursor.at("--")) {
    return increment(inner, cursor.take().text, true, cursor.since(inner.span));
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
  if (first.kind === "string") {
    const parts: number[][] = [];
    while (cursor.peek().kind === "string") parts.push(stringBytes(cursor.take(), cursor.problems));
    return { kind: "string", bytes: parts.flat(), span: cursor.since(first) };
  }
  if (cursor.accept("true") || cursor.accept("false")) {
    return { kind: "literal", value: first.text === "true", span: cursor.since(first) };
  }
  if (cursor.accept("(")) return { ...parseInner(cursor, ")"), span: cursor.since(first) };
  if (cursor.accept("{")) return parseList(cursor);
  if (cursor.accept("new")) return parseNew(cursor);
  if (!cursor.atName()) cursor.expected("a value");
  const name = cursor.name();
  if (cursor.typeNames.has(name.text) && cursor.accept("{")) {
    const type = { ...name, sizes: [], dimensions: 0 };
    return { kind: "cast", type, operand: parseList(cursor), span: cursor.since(first) };
  }
  if (!cursor.accept("(")) return { kind: "name", ...name };
  return { kind: "call", callee: name, args: parseItems(cursor, ")"), span: cursor.since(first) };
}
