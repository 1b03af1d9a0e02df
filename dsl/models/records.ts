/** Reads a model's records. A table with headings is read as any inputs are, and NumPy's bare rows go by position. */

import Papa from "papaparse";
import { NATIVE_LIMITS } from "../common/limits.ts";
import { hullOf } from "../common/meaning.ts";
import { invalid, Problems } from "../common/problem.ts";
import type { Data } from "../front/inputs/data.ts";
import { Ledger } from "../front/inputs/ledger.ts";
import { headingsIn, readInputs } from "../front/inputs/read.ts";
import { looksLikeNumber } from "../front/inputs/spelling.ts";
import { joinColumns, splitRecords } from "../front/unroll/records.ts";
import { valuesOf } from "../front/unroll/secrets.ts";
import { parseJson } from "../schemas/json.ts";
import type { Options } from "../schemas/request.ts";
import { arrayNameOf, chosenColumnsOf, type Feature, featureHeadings, scalarFeatures } from "./columns.ts";
import type { Network } from "./network.ts";
import { listOf } from "./tensors.ts";

/** Numbered columns are one array with one range if there are more than this many, or if their spreads are alike. */
const MOST_NUMBERED = 32;
const LIKE_SPREADS = 8;
const MOST_NAMED = 1000;
const ANY_REAL = [-Number.MAX_VALUE, Number.MAX_VALUE] as const;

export type Given = Pick<Options, "inputs" | "columns">;

function isNumeric(value: unknown, depth = 0): boolean {
  return Array.isArray(value)
    ? depth < 8 && value.length > 0 && isNumeric(value[0], depth + 1)
    : typeof value === "number";
}

/** JSON has bare rows if it is lists of numbers, alone or under one field that is not a feature's. */
function bareJson(text: string, size: number): unknown[][] | undefined {
  let value: unknown;
  try {
    value = parseJson(text);
  } catch {
    return undefined;
  }
  const [only, other] = Array.isArray(value) ? [value] : size > 1 ? Object.values(value ?? {}) : [];
  if (other !== undefined || !Array.isArray(only) || !isNumeric(only)) return undefined;
  return Array.isArray(only[0]) || size === 1 ? only.map((row) => [row].flat(8)) : [only];
}

function bareTable(text: string): unknown[][] | undefined {
  const rows = text
    .replace(/^\uFEFF/, "")
    .replace(/^#.*$/gm, "")
    .trim();
  const delimiter = /[;\t]/.exec(rows.slice(0, 200))?.[0] ?? (rows.slice(0, 200).includes(",") ? "," : " ");
  const parsed = (preview: number): string[][] =>
    Papa.parse<string[]>(rows, { delimiter, preview, skipEmptyLines: "greedy", transform: (cell) => cell.trim() }).data;
  const [first = []] = parsed(1);
  const cells = first[0] === "" ? first.slice(1) : first;
  if (cells.length === 0 || !cells.every(looksLikeNumber)) return undefined;
  // pandas heads columns that have no names with 0, 1, 2 and so on, after an empty cell if it numbers the rows too.
  if (cells.length < 3 || cells.some((cell, i) => cell !== `${i}`)) return parsed(0);
  return parsed(0)
    .slice(1)
    .map((row) => row.slice(first.length - cells.length));
}

function bareRowsOf(text: string, size: number): unknown[][] | undefined {
  const rows = /^\uFEFF?\s*[[{]/.test(text) ? bareJson(text, size) : bareTable(text);
  const odd = rows?.findIndex(({ length }) => length !== size) ?? -1;
  if (rows && odd >= 0)
    invalid(undefined, `The model takes ${size} numbers for a record, and record ${odd + 1} has ${rows[odd].length}.`);
  return rows;
}

export function byInput(features: Feature[], rows: unknown[][]): Record<string, unknown> {
  return Object.fromEntries(features.map(({ name, length }, i) => [name, length ? rows : rows.map((row) => row[i])]));
}

/** Gives a file of records as the program reads it. */
export function givenFor(features: Feature[], text: string): { text: string; columns: Record<string, string> } {
  const rows = bareRowsOf(
    text,
    features.reduce((size, { length = 1 }) => size + length, 0),
  );
  if (!rows) return { text, columns: chosenColumnsOf(features) };
  return { text: JSON.stringify(byInput(features, rows)), columns: {} };
}

/** Gives each record's numbers in the model's order. Other inputs in the files are passed over. */
export function rowsOf(features: Feature[], { inputs, columns }: Given, others: string[] = []): number[][] {
  const names = [...features.map(({ name }) => name), ...others];
  const found = readInputs({ inputs, columns }, names, {
    limits: NATIVE_LIMITS,
    problems: new Problems(),
    ledger: new Ledger(),
  });
  const byFeature = features.map(({ name, length }) => {
    const data: Data = found.get(name) ?? invalid(undefined, `The records have no \`${name}\`.`);
    const secret = { name, typeName: "real", isReal: true, shape: length ? [length] : [], range: ANY_REAL };
    return {
      name,
      records: splitRecords(data, secret.shape.length, { name }).map((record) => valuesOf(secret, record)),
    };
  });
  return joinColumns(byFeature) as number[][];
}

function haveLikeSpreads(rows: number[][]): boolean {
  const [least, most] = hullOf(
    rows[0].map((_, i) => hullOf(rows.map((row) => row[i])).reduce((low, high) => high - low)),
  );
  return hullOf(rows.flat()).reduce((low, high) => high - low) <= LIKE_SPREADS * least || most === 0;
}

/** The sample's headings become the program's inputs. */
export function readSample(
  text: string,
  network: Network,
): { features: Feature[]; headings: string[]; rows: number[][] } {
  const { size } = network.record;
  const all = bareRowsOf(text, size) ? listOf(size, (i) => `x${i + 1}`) : headingsIn(text);
  const headings = featureHeadings(all, network);
  const read = (features: Feature[]): number[][] => {
    const given = givenFor(features, text);
    return rowsOf(features, { inputs: given.text, columns: given.columns });
  };
  const name = size > 1 ? arrayNameOf(headings, all) : undefined;
  const array = name && [{ name, length: size }];
  const rows = array ? read(array) : undefined;
  if (array && rows && (size > MOST_NUMBERED || haveLikeSpreads(rows))) return { features: array, headings, rows };
  if (size > MOST_NAMED)
    invalid(undefined, `This goes past the limit of ${MOST_NAMED} named columns. Head them x1, x2 and so on.`);
  const features = scalarFeatures(headings, all);
  return { features, headings, rows: rows ?? read(features) };
}
