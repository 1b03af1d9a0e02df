import type { Limits } from "../limits.ts";
import { invalid, type Problems } from "../problem.ts";
import type { Options } from "../schemas/request.ts";
import { exceedsBytes, formatBytes } from "../units.ts";
import { readCsv } from "./csv.ts";
import type { Data } from "./data.ts";
import { readJson, readObject } from "./json.ts";

export function inputsTooLarge(limits: Limits): string {
  return `The inputs go past the limit of ${formatBytes(limits.inputsBytes)}. Split them, or fill an input with \`random\`.`;
}

/** Text is JSON if a line starts like JSON, so that a comment above it is named as a fault in the JSON. */
function readText(inputs: string, names: string[], limits: Limits, problems: Problems): Map<string, Data> {
  if (exceedsBytes(inputs, limits.inputsBytes)) invalid(undefined, inputsTooLarge(limits));
  if (inputs.includes("\0"))
    invalid(undefined, "The inputs are not UTF-8 text. Save them as CSV or JSON, with the UTF-8 encoding.");
  const text = inputs.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const isJson = /^\s*\[\s*[\d[{"-]/.test(text) || /^[ \t]*\{/m.test(text);
  return isJson ? readJson(text, names) : readCsv(text, names, problems);
}

/** By declared name. */
export function readInputs(
  inputs: Options["inputs"],
  names: string[],
  limits: Limits,
  problems: Problems,
): Map<string, Data> {
  if (inputs === undefined) return new Map();
  if (names.length === 0)
    invalid(undefined, "There are inputs, and the program declares none. Put `input` before a declaration.");
  const given = typeof inputs === "string" ? readText(inputs, names, limits, problems) : readObject(inputs, names);
  const missing = names.filter((name) => !given.has(name));
  if (missing.length > 0)
    problems.warn(
      undefined,
      `The inputs have no ${missing.join(" or ")}, so the program's own values are used.`,
      "note",
    );
  return given;
}
