import type { Report } from "../schemas/report.ts";
import { reportsAsCsv } from "./csv.ts";
import { regionTable } from "./regions.ts";
import { reportTable } from "./report-table.ts";
import { type Table, tableAsLatex, tableAsMarkdown } from "./table.ts";

export interface ExportFormat {
  title: string;
  extension: string;
  write(reports: Report[]): string;
}

function tableOf(reports: Report[]): Table {
  return reports.some(({ program }) => program) ? regionTable(reports) : reportTable(reports);
}

/** The keys are the flags that ask for them. */
export const EXPORT_FORMATS = {
  json: {
    title: "JSON",
    extension: "json",
    write: (reports) => reports.map((report) => JSON.stringify(report)).join("\n"),
  },
  csv: { title: "CSV", extension: "csv", write: reportsAsCsv },
  markdown: { title: "Markdown", extension: "md", write: (reports) => tableAsMarkdown(tableOf(reports)) },
  latex: { title: "LaTeX", extension: "tex", write: (reports) => tableAsLatex(tableOf(reports)) },
} satisfies Record<string, ExportFormat>;

export type ExportName = keyof typeof EXPORT_FORMATS;
