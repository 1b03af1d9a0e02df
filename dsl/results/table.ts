/** Tables for a terminal, a README or a paper. Their texts can come from anyone, so each is escaped. */

export interface Table {
  columns: { title: string; isNumeric?: boolean }[];
  rows: string[][];
  notes: string[];
}

/** The first row is the header. */
function cellsOf({ columns, rows, notes }: Table, escaped: (text: string) => string): Omit<Table, "columns"> {
  const plain = (text: string): string => escaped(text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " "));
  return { rows: [columns.map(({ title }) => title), ...rows].map((row) => row.map(plain)), notes: notes.map(plain) };
}

function withNotes(lines: string[], notes: string[]): string {
  return [...lines, ...(notes.length > 0 ? [""] : []), ...notes.map((note, i) => `${i + 1}. ${note}`)].join("\n");
}

export function tableAsText(table: Table): string {
  const { rows, notes } = cellsOf(table, (text) => text);
  const widths = table.columns.map((_, i) => rows.reduce((most, row) => Math.max(most, row[i].length), 0));
  const padded = (cell: string, i: number): string =>
    cell[table.columns[i].isNumeric ? "padStart" : "padEnd"](widths[i]);
  return withNotes(
    rows.map((row) => row.map(padded).join("  ").trimEnd()),
    notes,
  );
}

export function escapedForMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~$!#]/g, "\\$&").replace(/\p{Cc}+/gu, " ");
}

export function tableAsMarkdown(table: Table): string {
  const { rows, notes } = cellsOf(table, escapedForMarkdown);
  const rule = table.columns.map(({ isNumeric }) => (isNumeric ? "--:" : "---"));
  return withNotes(
    [rows[0], rule, ...rows.slice(1)].map((cells) => `| ${cells.join(" | ")} |`),
    notes,
  );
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
  "×": "$\\times$",
};

/** Without a package, LaTeX stops at most signs beyond ASCII. These are the ones that its own fonts can set. */
const BEYOND_LATEX = /[^ -~–µ×®™À-ÏÑ-Ýß-ïñ-ýÿ]/gu;

/** It needs no package. */
export function tableAsLatex(table: Table): string {
  const { rows, notes } = cellsOf(table, (text) =>
    text
      .replace(BEYOND_LATEX, (sign) => `(U+${sign.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")})`)
      .replace(/[\\~^<>|[*–µ×&%$#_{}]/g, (sign) => LATEX_COMMANDS[sign] ?? `\\${sign}`),
  );
  const [header, ...body] = rows.map((cells) => `${cells.join(" & ")} \\\\`);
  return [
    `\\begin{tabular}{${table.columns.map(({ isNumeric }) => (isNumeric ? "r" : "l")).join("")}}`,
    ...["\\hline", header, "\\hline", ...body, "\\hline", "\\end{tabular}"],
    ...notes.map((note, i) => `\\par{\\footnotesize ${i + 1}. ${note}}`),
  ].join("\n");
}
