/** JSON and JSON lines are parsed with nothing lost: neither a long integer's digits, nor a field that comes twice. */

import { refuseFile, type Source } from "./source.ts";
import { quoted } from "./wording.ts";

/** `JSON.parse` would round an integer past 2^53, so one goes through as a string that starts with this. */
export const LONG_INTEGER_MARK = "\0";
const DEEPEST = 64;
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|-?\d[\d.eE+-]*|[[\]{}]/g;

function refuseDepth(source: Source): never {
  refuseFile(
    source,
    `The inputs are nested too deeply: the limit is ${DEEPEST} levels. No input has that many dimensions.`,
  );
}

/** A request can give the JSON's object itself, which has not been through `parseJson`. */
export function requireShallow(value: unknown, source: Source, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > DEEPEST) refuseDepth(source);
  for (const part of Object.values(value)) requireShallow(part, source, depth + 1);
}

/** The text is known to be valid. */
function parsedWhole(text: string, source: Source): unknown {
  const open: (Set<string> | undefined)[] = [];
  const marked = text.replace(TOKEN, (token, string?: string, colon?: string) => {
    if (token === "[" || token === "{") {
      if (open.push(token === "{" ? new Set() : undefined) > DEEPEST) refuseDepth(source);
    } else if (token === "]" || token === "}") open.pop();
    else if (string && colon) {
      const [key, keys] = [JSON.parse(string) as string, open.at(-1)];
      if (keys?.has(key) && source.headings.columnsOf([key]).length > 0)
        refuseFile(source, `The inputs give ${quoted(key)} twice. Remove one.`);
      keys?.add(key);
    }
    return /^-?\d{16,}$/.test(token) ? JSON.stringify(LONG_INTEGER_MARK + token) : token;
  });
  return JSON.parse(marked);
}

function faultIn(text: string): string | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** JSON lines become a list of their records. */
export function parseJson(text: string, source: Source): { value: unknown } | { fault: string } {
  if (/^(\s*\[){65}/.test(text)) refuseDepth(source);
  const fault = faultIn(text);
  if (fault === undefined) return { value: parsedWhole(text, source) };
  const lines = text.split("\n").map((line) => line.trim());
  const records = lines.filter((line) => line !== "");
  if (!records[0].startsWith("{") || faultIn(records[0]) !== undefined) return { fault };
  const bad = lines.findIndex((line) => line !== "" && faultIn(line) !== undefined);
  if (bad >= 0) return { fault: `in line ${bad + 1}, ${faultIn(lines[bad])}` };
  return { value: parsedWhole(`[${records.join()}]`, source) };
}
