/**
 * JSON that a stranger wrote. `JSON.parse` takes any depth, but `JSON.stringify`, `structuredClone` and whatever else
 * recurses would then overflow the stack.
 */

import type { z } from "zod";

const MOST_DEPTH = 100;
/** A schema makes an error object for each bad field of a record, and cannot be told to stop at the first. */
const MOST_FIELDS = 250_000;

/** The text may be JSON, but it is past a limit. The message is for the user. */
export class JsonPastLimit extends Error {}

/** Throws a JsonPastLimit, in one pass that builds nothing. What is not JSON is left for the parser to refuse. */
export function requireBoundedJson(text: string): void {
  const fieldCounts: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === "\\") at++;
    } else if (character === "[" || character === "{") {
      if (fieldCounts.push(0) > MOST_DEPTH)
        throw new JsonPastLimit(`The JSON is nested too deeply: the limit is ${MOST_DEPTH} levels. Flatten its lists.`);
    } else if (character === "]" || character === "}") {
      fieldCounts.pop();
    } else if (character === ":" && fieldCounts.length > 0 && ++fieldCounts[fieldCounts.length - 1] > MOST_FIELDS) {
      const limit = MOST_FIELDS.toLocaleString("en-US");
      throw new JsonPastLimit(`An object in the JSON goes past the limit of ${limit} fields. Use a list.`);
    }
  }
}

/** Throws a JsonPastLimit or a SyntaxError. */
export function parseJson(text: string): unknown {
  requireBoundedJson(text);
  return JSON.parse(text);
}

/** It recurses no further than `levels`, so it is safe on any value, even one that contains itself. */
export function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  const items = Array.isArray(value) ? value : Object.values(value);
  return levels > 0 && items.every((item) => nestsWithin(item, levels - 1));
}

/**
 * With this, `safeParse` stops at the first fault, as Zod's own `validate` does. Without it, two megabytes of `{},` in
 * a list of reports become nine million error objects.
 */
export const TO_FIRST_FAULT = { abortEarly: true } as z.core.ParseContext<z.core.$ZodIssue>;
