import { z } from "zod";
import { exceedsBytes, formatBytes } from "../common/units.ts";
import { JsonPastLimit, parseJson, TO_FIRST_FAULT } from "../schemas/json.ts";
import { REPORT_FORMAT, type Report, reportSchema } from "../schemas/report.ts";
import { explain } from "../schemas/request.ts";

export const MOST_REPORT_BYTES = 2 ** 26;
export const REPORTS_TOO_LARGE = `The file goes past the limit of ${formatBytes(MOST_REPORT_BYTES)} for reports.`;

const newerSchema = z.object({ format: z.int().gt(REPORT_FORMAT) });
const replySchema = z.object({ report: z.looseObject({}) });

function valuesIn(text: string): unknown[] {
  try {
    // A formatter keeps each top-level object's braces at the start of a line, and a string holds no line break.
    return text.split(/(?<=\})\s*\n(?=\{)/).flatMap((part) => parseJson(part));
  } catch (error) {
    if (error instanceof JsonPastLimit) throw new Error(`This is not a report. ${error.message}`);
    throw new Error("This is not a report: it is cut short, or is not JSON in UTF-8.");
  }
}

/**
 * Reads what `run --json` prints, the page exports or `GET /api/runs/:id` answers: one report, several in a row, or an
 * array of them. Throws a message for the user.
 */
export function readReports(text: string): Report[] {
  if (exceedsBytes(text, MOST_REPORT_BYTES)) throw new Error(REPORTS_TOO_LARGE);
  const values = text.trim() ? valuesIn(text) : [];
  if (values.length === 0) throw new Error("This file holds no report.");
  return values.map((value) => {
    const report = replySchema.safeParse(value).data?.report ?? value;
    if (newerSchema.safeParse(report).success)
      throw new Error("This report was made by a newer playground. Update this one to open it.");
    const { data, error } = reportSchema.safeParse(report, TO_FIRST_FAULT);
    if (error) throw new Error(`This is not a report. ${explain(error)[0]}`);
    return data;
  });
}
