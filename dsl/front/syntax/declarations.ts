/** Declarations of variables and of types. */

import {
  type Declarator,
  type Name,
  type Statement,
  type StatementOf,
  TYPE_NAMES,
  type TypeDefinition,
} from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { atTag, parseExpression, parseInner, parseItems, parseType } from "./expressions.ts";
import { recovering } from "./recovery.ts";

export function atDeclaration(cursor: Cursor): boolean {
  const { text } = cursor.peek();
  const arrayType = cursor.at("[", 1) && cursor.at("]", 2);
  const sizedType = TYPE_NAMES.includes(text) && cursor.at("<", 1);
  const reference = (TYPE_NAMES.includes(text) || cursor.typeNames.has(text)) && cursor.at("&", 1);
  return cursor.at("const") || (cursor.atName() && (cursor.atName(1) || arrayType || sizedType || reference));
}

export function atFunction(cursor: Cursor): boolean {
  if (!cursor.at("void") && !atDeclaration(cursor)) return false;
  let name = atTag(cursor) ? 2 : 1;
  if (cursor.at("<", name)) while (![">", ";", ""].includes(cursor.peek(name++).text));
  while (cursor.at("[", name) && cursor.at("]", name + 1)) name += 2;
  return cursor.atName(name) && cursor.at("(", name + 1);
}

/** Takes the brackets that C puts after an array's name. */
export function parseSizes(cursor: Cursor): Declarator["sizes"] {
  const sizes: Declarator["sizes"] = [];
  while (cursor.accept("[")) sizes.push(cursor.accept("]") ? undefined : parseInner(cursor, "]"));
  return sizes.length > 0 ? sizes : undefined;
}

/** Takes the `&` of a reference, if there is one. */
export function acceptReference(cursor: Cursor): boolean {
  if (cursor.at("*")) cursor.fail(cursor.peek(), "There are no pointers. For a reference, write `&` in place of `*`.");
  return cursor.accept("&");
}

function parseDeclarator(cursor: Cursor): Declarator {
  const [isReference, name] = [acceptReference(cursor), cursor.name()];
  const parsed = recovering(cursor, (): Declarator => {
    const [sizes, isIn] = [parseSizes(cursor), cursor.accept("in")];
    const labels = isIn && cursor.atName() ? cursor.name() : undefined;
    if (isIn && !labels) cursor.expect("[");
    const range = isIn && !labels ? parseItems(cursor, "]") : undefined;
    return { name, isReference, sizes, range, labels, value: cursor.accept("=") ? parseExpression(cursor) : undefined };
  });
  // The name is declared all the same, which spares an error at each of its uses.
  return parsed ?? { name, value: { kind: "error", span: name.span } };
}

/** Takes its semicolon too. */
export function parseDeclaration(cursor: Cursor): StatementOf<"declaration"> {
  const first = cursor.peek();
  const constant = cursor.accept("const");
  // It is no keyword: T2's programs call variables `input`.
  const input = cursor.atName(1) && cursor.accept("input");
  const type = parseType(cursor);
  const declarators: Declarator[] = [];
  do declarators.push(parseDeclarator(cursor));
  while (cursor.accept(","));
  const span = cursor.since(first);
  if (declarators.at(-1)?.value?.kind !== "error") cursor.endStatement();
  return { kind: "declaration", constant, input, type, declarators, span };
}

function atBraces(cursor: Cursor): boolean {
  return (cursor.at("struct") || cursor.at("enum")) && cursor.at("{", atTag(cursor) ? 2 : 1);
}

export function atTypeDefinition(cursor: Cursor): boolean {
  return atBraces(cursor) || (cursor.at("typedef") && cursor.atName(1));
}

function parseStruct(cursor: Cursor): TypeDefinition {
  const [opening, fields] = [cursor.take(), [] as StatementOf<"declaration">[]];
  while (!cursor.at("}") && !cursor.atEnd) {
    if (atFunction(cursor))
      cursor.fail(
        cursor.peek(),
        "A struct holds only fields. Move this function out, and pass it the struct with `&`.",
      );
    const field = recovering(cursor, () => parseDeclaration(cursor));
    if (field) fields.push(field);
  }
  cursor.close(opening);
  return { kind: "struct", fields };
}

function parseEnum(cursor: Cursor): TypeDefinition {
  cursor.take();
  const labels = cursor.separated("}", (): Declarator => {
    const name = cursor.name();
    cursor.labels.add(name.text);
    return { name, value: cursor.accept("=") ? parseExpression(cursor) : undefined };
  });
  return { kind: "enum", labels };
}

/** Takes a `struct`, an `enum` or a `typedef`. After a closing brace the semicolon may be left out. */
export function parseTypeDefinition(cursor: Cursor): Statement {
  const [first, isTypedef, names] = [cursor.peek(), cursor.accept("typedef"), [] as Name[]];
  let definition: TypeDefinition;
  if (atBraces(cursor)) {
    const isStruct = cursor.take().text === "struct";
    if (cursor.atName()) names.push(cursor.name());
    definition = isStruct ? parseStruct(cursor) : parseEnum(cursor);
  } else definition = { kind: "alias", type: parseType(cursor) };
  if (isTypedef) names.push(cursor.name());
  for (const { text } of names) cursor.typeNames.add(text);
  const span = cursor.since(first);
  if (isTypedef) cursor.endStatement();
  else if (cursor.atName() && !cursor.peek().startsLine && !atDeclaration(cursor))
    cursor.fail(cursor.peek(), "End the type with `;`, and then declare this variable on its own.");
  else cursor.accept(";");
  return { kind: "type", names, definition, span };
}
