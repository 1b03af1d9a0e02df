/** A JSON string fills an array with character codes, unless it could as well be numbers in quotation marks. */

import type { Interval } from "../../common/meaning.ts";
import { type Cell, numberIn } from "./data.ts";
import { looksLikeNumber } from "./spelling.ts";
import { quoted } from "./wording.ts";

function spellsNumbers(string: string): boolean {
  const parts = string.match(/[^\s,;[\]]+/g) ?? [];
  return looksLikeNumber(string) || (parts.length > 0 && parts.every(looksLikeNumber));
}

/**
 * Digits are text only for an array of bytes that could not hold them as numbers: "123456789" is the usual test of a
 * checksum, and "34" may be an age. `holds` is the range of the array's elements.
 */
function areDigitsText(cell: Cell, string: string, holds: Interval): boolean {
  if (holds[1] > 255 || holds[1] < "9".charCodeAt(0)) return false;
  const parts = typeof numberIn(cell) === "string" ? (string.match(/[\d.]+/g) ?? []) : [cell.text];
  return parts.some((part) => Math.abs(Number(part)) > holds[1] || /^0\d/.test(part));
}

/** A fault stops a string from filling an array, and a doubt is worth a note. Each continues "In the inputs, x …". */
export function judgeString(cell: Cell, isReal: boolean, holds: Interval): { fault?: string; doubt?: string } {
  const { string = "" } = cell;
  const subject = `is the text ${quoted(string)}`;
  const asList = "Write numbers as a list without quotation marks, as in [34, 61]";
  if (isReal && string !== "") return { fault: `${subject}, where a list of numbers is needed. ${asList}` };
  if (!spellsNumbers(string)) return {};
  if (areDigitsText(cell, string, holds))
    return { doubt: `${subject}, and is read as a character code for each of its characters. ${asList}` };
  const codes = [...string.slice(0, 3)].map((letter) => letter.codePointAt(0)).join(", ");
  return {
    fault: `${subject}, which could be numbers or characters. ${asList}, or characters as their codes: [${codes}${string.length > 3 ? ", …" : ""}]`,
  };
}
