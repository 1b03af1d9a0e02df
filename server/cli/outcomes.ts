import { EXPORT_FORMATS, type Report } from "#dsl";
import { type FormatFlags, formatOf } from "./options.ts";
import { diagnosticText } from "./text.ts";

export interface Outcome {
  report: Report;
  /** This is what a person is shown. */
  text: string;
}

/** `file` is what its diagnostics are said to be in. */
export type Pending = () => Promise<Outcome & { file: string }>;

const EXIT_STATUS: Record<Report["status"], number> = {
  ok: 0,
  wrong: 1,
  failed: 1,
  cancelled: 1,
  invalid: 2,
  unsupported: 2,
};

/** Prints each report as it comes, and sets the exit status. A wrong or failed run outranks a refusal. */
export async function printAll(flags: FormatFlags, outcomes: Pending[]): Promise<Report[]> {
  const [reports, said, format] = [[] as Report[], new Set<string>(), formatOf(flags)];
  for (const outcome of outcomes) {
    const { file, report, text } = await outcome();
    reports.push(report);
    for (const line of flags.json ? [] : report.diagnostics.map((diagnostic) => diagnosticText(file, diagnostic))) {
      if (!said.has(line)) console.error(line);
      said.add(line);
    }
    if (flags.json) console.log(JSON.stringify(report));
    else if (!format && text) console.log(text);
  }
  if (format && !flags.json) console.log(EXPORT_FORMATS[format].write(reports));
  const statuses = reports.map(({ status }) => EXIT_STATUS[status]);
  process.exitCode = statuses.includes(1) ? 1 : Math.max(...statuses);
  return reports;
}
