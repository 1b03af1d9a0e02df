/** The files that people bring: a study, or the results of one. */

import type { z } from "zod";
import { exceedsBytes, formatBytes, JsonPastLimit, parseJson, TO_FIRST_FAULT } from "#dsl";
import { type Results, resultsSchema, STUDY_SIZES, type Study, studySchema } from "./format.ts";
import { MOST_POINTS, pointsOf } from "./points.ts";

export const MOST_STUDY_BYTES = 2 ** 24;
export const STUDY_TOO_LARGE = `It goes past the limit of ${formatBytes(MOST_STUDY_BYTES)}.`;
const MOST_PARTS = 50;

function parsed<Schema extends z.ZodType>(schema: Schema, data: unknown): z.output<Schema> {
  const result = schema.safeParse(data, TO_FIRST_FAULT);
  if (result.success) return result.data;
  // A newer format explains whatever else is wrong.
  const { path, message } =
    result.error.issues.find((issue) => issue.path.at(-1) === "format") ?? result.error.issues[0];
  throw new Error(`${path.length > 0 ? `At ${path.join(" › ")}: ` : ""}${message.replace(/\.?$/, ".")}`);
}

/** Everything that could stop it halfway is found here. */
export function checkedStudy(data: unknown): Study {
  const study = parsed(studySchema, data);
  const count = Object.keys(study.parts).length;
  if (count < 1 || count > MOST_PARTS) throw new Error(`A study has from 1 to ${MOST_PARTS} parts.`);
  const points = STUDY_SIZES.map((size) => pointsOf(study, size).flat());
  if (points.some(({ length }) => length > MOST_POINTS))
    throw new Error(`It goes past the limit of ${MOST_POINTS} points.`);
  function requireAxes(title: string, named: (string | undefined)[]): void {
    const own = points.flat().filter(({ part }) => part === title);
    if (own.length === 0) throw new Error(`A check names the part “${title}”, and there is none.`);
    const axes = new Set(["library", "scheme", "os", "operation", ...own.flatMap(({ at }) => Object.keys(at))]);
    const unknown = named.find((axis) => axis !== undefined && !axes.has(axis));
    if (unknown) throw new Error(`The part “${title}” has no axis \`${unknown}\`. It has ${[...axes].join(", ")}.`);
  }
  for (const [title, { across, rows, each }] of Object.entries(study.parts)) requireAxes(title, [across, rows, each]);
  for (const { part, where, of, to = {}, published = [] } of study.findings.flatMap(({ checks }) => checks))
    requireAxes(part, [where, of, to, ...published.map(([place]) => place)].flatMap(Object.keys));
  return study;
}

/** Throws a message for the user. */
export function readStudyFile(text: string): { study: Study; results?: Results } {
  if (exceedsBytes(text, MOST_STUDY_BYTES)) throw new Error(STUDY_TOO_LARGE);
  if (text.includes("\0")) throw new Error("It is not UTF-8 text. Save it again with the UTF-8 encoding.");
  let data: unknown;
  try {
    data = parseJson(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    if (error instanceof JsonPastLimit) throw error;
    throw new Error(`It is not JSON: ${(error as Error).message}.`);
  }
  if (!(data instanceof Object && "samples" in data)) return { study: checkedStudy(data) };
  const results = parsed(resultsSchema, data);
  return { study: checkedStudy(results.definition), results };
}
