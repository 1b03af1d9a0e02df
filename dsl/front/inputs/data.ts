/** Values for `input` declarations, before their types are applied. */

import type { Scalar } from "../../common/meaning.ts";
import { quoted } from "./wording.ts";

/** A value from the user's file. */
export interface Cell {
  /** Where it is, as in "row 3, column B (rates)". */
  origin: string;
  /** A number with a decimal point and no grouping, a truth value, or whatever else was there. */
  text: string;
  isInColumn?: boolean;
  /** A JSON string is kept as it was written, since an array takes it as its character codes. */
  string?: string;
}

export type Data = Scalar | Cell | Data[];

export function isCell(data: Data | undefined): data is Cell {
  return typeof data === "object" && !Array.isArray(data);
}

/** The number, or what is wrong with it. */
export function numberIn({ text }: Cell): Scalar | string {
  if (/^(true|false)$/i.test(text)) return BigInt(text.length === 4);
  if (/^[+-]?\d{1,80}(\.0*)?$/.test(text)) return BigInt(text.replace(/^\+|\..*/g, ""));
  if (/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text))) {
    const isLost = Number(text) === 0 && /^[+0.-]*[1-9]/.test(text);
    return isLost ? `is ${quoted(text)}, which is too small for a double and would become 0` : Number(text);
  }
  if (text.includes("\uFFFD"))
    return `is ${quoted(text)}, with a character that is not UTF-8. Save the file as "CSV UTF-8"`;
  return text === "" ? "is empty" : `is ${quoted(text)}, which is not a number`;
}

export function charactersOf({ origin, string = "" }: Cell): Cell[] {
  return [...string].map((letter, i) => ({ origin: `${origin}[${i}]`, text: `${letter.codePointAt(0)}` }));
}

/** Only an integer that a double cannot hold is a bigint. */
export type Numbers = Scalar | Numbers[];

/** Gives the numbers in data that an input with so many dimensions has accepted. */
export function numbersOf(data: Data, dimensions: number, read = numberIn): Numbers {
  const items = isCell(data) && dimensions > 0 ? charactersOf(data) : data;
  if (Array.isArray(items)) return items.map((item) => numbersOf(item, dimensions - 1, read));
  const number = isCell(data) ? read(data) : data;
  return typeof number === "bigint" && !Number.isSafeInteger(Number(number)) ? number : Number(number);
}
