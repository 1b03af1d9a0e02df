import type { Report } from "../schemas/report.ts";
import { reportsAsCsv } from "./csv.ts";
import { reportsAsLatex, reportsAsMarkdown } from "./table.ts";

export interface ExportFormat {
  title: string;
  extension: string;
  write(reports: Report[]): string;
}

/** By the name of the flag that asks for each. */
export const EXPORT_FORMATS = {
  json: {
    title: "JSON",
    extension: "json",
    write: (reports) => reports.map((report) => JSON.stringify(report)).join("\n"),
  },
  csv: { title: "CSV", extension: "csv", write: reportsAsCsv },
  markdown: { title: "Markdown", extension: "md", write: reportsAsMarkdown },
  latex: { title: "LaTeX", extension: "tex", write: reportsAsLatex },
} satisfies Record<string, ExportFormat>;

export type ExportName = keyof typeof EXPORT_FORMATS;
