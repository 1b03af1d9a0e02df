/** The files of a request are read one by one, and merged into the values of the `input` declarations. */

import type { Limits } from "../limits.ts";
import { invalid, type Problems, pastLimit } from "../problem.ts";
import type { Options } from "../schemas/request.ts";
import { exceedsBytes, formatBytes } from "../units.ts";
import { readCsv } from "./csv.ts";
import type { Data } from "./data.ts";
import { findHeader } from "./header.ts";
import { Headings } from "./headings.ts";
import { readJson } from "./json.ts";
import { parseJson, requireShallow } from "./json-text.ts";
import type { Ledger } from "./ledger.ts";
import { noteMissing, noteUnused, requireChosen, requireUse } from "./mismatches.ts";
import { type Contents, refuseFile, type Source } from "./source.ts";

const MOST_INPUT_FILES = 64;
/** No title starts like `{"pay":`, `[{` or `[[`, or has a brace alone on its line. */
const JSON_START = /^\s*(\[\s*[[{]|\{[ \t]*\n|\{\s*"[^\n"]*"\s*:)/;

export function inputsTooLarge(limits: Limits): string {
  return `The inputs go past the limit of ${formatBytes(limits.inputsBytes)}. Use fewer rows or columns, or fill an input with \`random\`.`;
}

/**
 * A title can start with a bracket, as "{draft}" or "[2026] Pay" do. So text that only may be JSON is a table if it
 * has a header, and otherwise its fault as JSON is named, which may be a comment above it.
 */
function readText(written: string, source: Source): Contents {
  if (written.includes("\0"))
    refuseFile(
      source,
      'The inputs are not UTF-8 text, nor UTF-16 with a byte-order mark. Save them as "CSV UTF-8" or as JSON.',
    );
  // Files that were joined end to end have a byte-order mark at the start of each.
  const text = written.replace(/^\uFEFF+/gm, "").replace(/\r\n?/g, "\n");
  const parsed = /^\s*\[/.test(text) || /^[ \t]*\{/m.test(text) ? parseJson(text, source) : undefined;
  if (parsed && "value" in parsed) return readJson(parsed.value, source);
  const header = parsed && JSON_START.test(text) ? undefined : findHeader(text, source);
  const hasHeader = header && (header.columns.length > 0 || (header.row > 0 && !/[{:]/.test(header.cells.join())));
  if (header && (!parsed || hasHeader)) return readCsv(text, header, source);
  return refuseFile(source, `The inputs are not valid JSON: ${parsed?.fault}.`);
}

function filesOf(inputs: Options["inputs"], limits: Limits): { name?: string; text: string | object }[] {
  if (inputs === undefined) return [];
  if (typeof inputs === "object" && !Array.isArray(inputs)) return [{ text: inputs }];
  const files = typeof inputs === "string" ? [{ text: inputs }] : inputs;
  if (files.length > MOST_INPUT_FILES) pastLimit(undefined, MOST_INPUT_FILES, "files of inputs", "Join some of them.");
  if (exceedsBytes(files.map(({ text }) => text).join(""), limits.inputsBytes))
    invalid(undefined, inputsTooLarge(limits));
  return files;
}

/** The keys are the inputs' declared names. */
export function readInputs(
  { inputs, columns = {} }: Pick<Options, "inputs" | "columns">,
  names: string[],
  { limits, problems, ledger }: { limits: Limits; problems: Problems; ledger: Ledger },
): Map<string, Data> {
  if (inputs === undefined && Object.keys(columns).length === 0) return new Map();
  if (names.length === 0)
    invalid(undefined, "There are inputs, and the program declares none. Put `input` before a declaration.");
  const headings = new Headings(names, columns);
  const files = filesOf(inputs, limits).map(({ name: file, text }) => {
    const source: Source = { file, headings, ledger, problems };
    requireShallow(text, source);
    return { source, contents: typeof text === "string" ? readText(text, source) : readJson(text, source) };
  });

  const given = new Map<string, { data: Data; file: string | undefined }>();
  for (const { source, contents } of files) {
    for (const [name, { data, columns: own }] of contents.given) {
      if (given.has(name))
        invalid(
          undefined,
          `The inputs give \`${name}\` twice, in ${given.get(name)?.file} and in ${source.file}. Remove it from one of them.`,
        );
      given.set(name, { data, file: source.file });
      ledger.find(name, source.file, own);
    }
  }
  const missing = names.filter((name) => !given.has(name));
  requireChosen(headings, given, ledger.account().headings);
  for (const { source, contents } of files) requireUse(contents, missing, source);
  for (const { source, contents } of files) noteUnused(contents, missing, source);
  noteMissing(missing, problems);
  return new Map([...given].map(([name, { data }]) => [name, data]));
}
