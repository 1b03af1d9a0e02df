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

/** By declared name. Text is JSON if it starts like JSON, and otherwise CSV. */
export function readInputs(
  inputs: Options["inputs"],
  names: string[],
  limits: Limits,
  problems: Problems,
): Map<string, Data> {
  if (inputs === undefined) return new Map();
  if (names.length === 0)
    invalid(undefined, "There are inputs, and the program declares none. Put `input` before a declaration.");
  if (typeof inputs !== "string") return readObject(inputs, names);
  if (exceedsBytes(inputs, limits.inputsBytes)) invalid(undefined, inputsTooLarge(limits));
  if (inputs.includes("\0"))
    invalid(undefined, "The inputs are not UTF-8 text. Save them as CSV or JSON, with the UTF-8 encoding.");
  const text = inputs.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  return /^\s*(\{|\[\s*[\d[{"-])/.test(text) ? readJson(text, names) : readCsv(text, names, problems);
}
