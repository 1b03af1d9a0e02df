/** Values for `input` declarations, before their types are applied. */

import type { Scalar } from "../meaning.ts";

/** A value from the user's file. */
export interface Cell {
  /** Where it is, as in "row 3, column B (rates)". */
  origin: string;
  /** A number with a decimal point and no grouping, a truth value, or whatever else was there. */
  text: string;
  isInColumn?: boolean;
  /** Of a JSON string, which an array takes as its character codes. */
  characters?(): Data[];
}

export type Data = Scalar | Cell | Data[];

export function isCell(data: Data | undefined): data is Cell {
  return typeof data === "object" && !Array.isArray(data);
}

/** The number, or what is wrong with it. */
export function numberIn({ text }: Cell): Scalar | string {
  if (/^(true|false)$/i.test(text)) return BigInt(text.length === 4);
  if (/^[+-]?\d{1,40}(\.0*)?$/.test(text)) return BigInt(text.replace(/^\+|\..*/g, ""));
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text))) return Number(text);
  return text === "" ? "is empty" : `is \`${text.slice(0, 40)}\`, which is not a number`;
}

/** The declared name that a file's name stands for, whatever its letter case and the spaces around it. */
export function declaredAs(written: string, names: string[]): string | undefined {
  const key = (name: string): string => name.trim().normalize().toLowerCase();
  return names.find((name) => key(name) === key(written));
}

export type Numbers = number | Numbers[];

/** Of data that an input with so many dimensions has accepted. */
export function numbersOf(data: Data, dimensions: number): Numbers {
  const items = isCell(data) && dimensions > 0 ? data.characters?.() : data;
  if (Array.isArray(items)) return items.map((item) => numbersOf(item, dimensions - 1));
  return Number(isCell(data) ? numberIn(data) : data);
}
