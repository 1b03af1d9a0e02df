/** Results as a table for a paper or a README. A report can come from anyone, so each of its texts is escaped. */

import { backendTitle, circumstancesOf, TIMED_PHASES } from "../facts.ts";
import { isVerified, type Report } from "../schemas/report.ts";
import { formatBytes, formatMs } from "../units.ts";

interface Column {
  title: string;
  isNumeric?: boolean;
  cell(report: Report): string | number | false | undefined;
}

function measured(title: string, cell: Column["cell"]): Column {
  return { title, isNumeric: true, cell: (report) => report.timings.keygenMs > 0 && cell(report) };
}

const COLUMNS: Column[] = [
  { title: "Backend", cell: ({ backend, runtime }) => `${backendTitle(backend)}, ${runtime}` },
  {
    title: "Result",
    cell: (report) =>
      `${isVerified(report) ? "verified" : report.status}${report.parameters.insecure ? ", insecure" : ""}`,
  },
  { title: "Ring degree", isNumeric: true, cell: ({ parameters }) => parameters.ringDegree },
  ...TIMED_PHASES.map(([key, title]) => measured(title, ({ timings }) => formatMs(timings[key]))),
  measured("Key size", ({ sizes }) => formatBytes(sizes.keyBytes)),
  measured("Memory", ({ sizes }) => formatBytes(sizes.peakMemoryBytes)),
  measured("Repeats", ({ repeats }) => repeats?.length ?? 1),
];

/** Rows of the same day and circumstances share one note. */
function noteOf(report: Report): string {
  return circumstancesOf(report)
    .join("; ")
    .replace(/ \d\d:\d\d UTC$/, "");
}

/** The first row is the header. The last column has each row's note's number. */
function cellsOf(reports: Report[], escaped: (text: string) => string): { rows: string[][]; notes: string[] } {
  const notes = [...new Set(reports.map(noteOf))];
  const plain = (text: string): string => escaped(text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " "));
  const rows = reports.map((report) => [
    ...COLUMNS.map(({ cell }) => plain(`${cell(report) || "–"}`)),
    `${notes.indexOf(noteOf(report)) + 1}`,
  ]);
  return { rows: [[...COLUMNS.map(({ title }) => title), "Note"], ...rows], notes: notes.map(plain) };
}

export function reportsAsMarkdown(reports: Report[]): string {
  const { rows, notes } = cellsOf(reports, (text) => text.replace(/[\\`*_[\]<>|&~$!#]/g, "\\$&"));
  const rule = [...COLUMNS.map(({ isNumeric }) => (isNumeric ? "--:" : "---")), "--:"];
  const lines = [rows[0], rule, ...rows.slice(1)].map((cells) => `| ${cells.join(" | ")} |`);
  return [...lines, "", ...notes.map((note, i) => `${i + 1}. ${note}`)].join("\n");
}

const LATEX_COMMANDS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a row's end, these would be read as its arguments.
  "[": "{[}",
  "*": "{*}",
  "–": "--",
  µ: "$\\mu$",
};

/** It needs no package. */
export function reportsAsLatex(reports: Report[]): string {
  const { rows, notes } = cellsOf(reports, (text) =>
    text.replace(/[\\~^<>|[*–µ&%$#_{}]/g, (sign) => LATEX_COMMANDS[sign] ?? `\\${sign}`),
  );
  const [header, ...body] = rows.map((cells) => `${cells.join(" & ")} \\\\`);
  return [
    `\\begin{tabular}{${COLUMNS.map(({ isNumeric }) => (isNumeric ? "r" : "l")).join("")}r}`,
    ...["\\hline", header, "\\hline", ...body, "\\hline", "\\end{tabular}"],
    ...notes.map((note, i) => `\\par{\\footnotesize ${i + 1}. ${note}}`),
  ].join("\n");
}
