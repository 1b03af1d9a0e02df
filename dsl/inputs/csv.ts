/** A table with a column for each input, as a spreadsheet saves it in any country. */

import Papa from "papaparse";
import { invalid, type Problems } from "../problem.ts";
import { type Cell, type Data, declaredAs } from "./data.ts";

/** How far down the header can be, below titles and blank rows. */
const TITLE_ROWS = 100;
/** With one column no delimiter shows, and the first of these then leaves a decimal comma alone. */
const DELIMITERS = [";", "\t", ","];

interface Column {
  position: number;
  heading: string;
  name: string;
  /** Of one of several columns, such as `x1` or `x[0]`, that together are a matrix. */
  number?: number;
}

function columnsOf(row: string[], names: string[]): Column[] {
  return row.flatMap((text, position): Column[] => {
    const heading = text.trim();
    const [, base = "", number] = /^(.{1,200}?)[\s_[]*(\d+)\]?$/.exec(heading) ?? [];
    const [whole, part] = [declaredAs(heading, names), declaredAs(base, names)];
    if (whole) return [{ position, heading, name: whole }];
    return part ? [{ position, heading, name: part, number: Number(number) }] : [];
  });
}

/** The row that names the most inputs, under the delimiter that makes it do so. */
function findHeader(text: string, names: string[]): { delimiter: string; row: number; columns: Column[] } {
  const candidates = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(text, { delimiter, preview: TITLE_ROWS }).data.map((cells, row) => ({
      delimiter,
      row,
      columns: columnsOf(cells, names),
    })),
  );
  // A title that happens to be an input's name comes before the header, so the later row wins a tie.
  const [best] = candidates.toSorted((a, b) => b.columns.length - a.columns.length || b.row - a.row);
  if (best?.columns.length) return best;
  return invalid(undefined, `No row of the inputs names an input. Head each column with one of ${names.join(", ")}.`);
}

function lettersOf(position: number): string {
  return (position >= 26 ? lettersOf(Math.floor(position / 26) - 1) : "") + String.fromCharCode(65 + (position % 26));
}

/** 1,234 and 1.234 can each be a fraction or a thousand. Any other number with a mark says which it is. */
function decimalMarkIn({ text }: Cell): string | undefined {
  if (!/^[+-]?[\d.,]+(e[+-]?\d+)?$/i.test(text) || /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) return undefined;
  const marks = text.match(/[.,]/g) ?? [];
  const last = marks.at(-1);
  return marks.length > 1 && marks[0] === last ? (last === "," ? "." : ",") : last;
}

function normaliseNumbers(cells: Cell[], hasSemicolons: boolean): void {
  // Thousands are also grouped by a space or an apostrophe, and a typeset minus is not a hyphen.
  for (const cell of cells) cell.text = cell.text.replace(/^−/, "-").replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, "");
  const [point, comma] = [".", ","].map((mark) => cells.find((cell) => decimalMarkIn(cell) === mark));
  if (point && comma)
    invalid(
      undefined,
      `In the inputs, ${point.origin} has a decimal point and ${comma.origin} a decimal comma. Use one throughout.`,
    );
  const unclear =
    point || comma
      ? undefined
      : cells.find(({ text }) => (hasSemicolons ? /^[+-]?\d+[.,]\d+$/ : /^[+-]?\d+,\d+$/).test(text));
  if (unclear)
    invalid(
      undefined,
      `In the inputs, ${unclear.origin} is ${unclear.text}, which could be a fraction or thousands. Save it without a thousands separator, or with one more decimal.`,
    );
  const grouped = comma ? /^[+-]?(\d+|\d{1,3}(\.\d{3})+)?(,\d*)?(e[+-]?\d+)?$/i : /^[+-]?\d{1,3}(,\d{3})+(\.\d*)?$/;
  for (const cell of cells.filter(({ text }) => grouped.test(text)))
    cell.text = cell.text.replaceAll(comma ? "." : ",", "").replace(",", ".");
}

/** Columns can differ in length, so the empty cells at the end of one are not part of it. */
function dataOf(columns: Column[], rows: Cell[][]): Data {
  const [first] = columns;
  const numbers = new Set(columns.map(({ number }) => number));
  if (columns.length > 1 && (numbers.has(undefined) || numbers.size < columns.length))
    invalid(undefined, `The inputs have two columns for \`${first.name}\`. Remove one.`);
  const used = rows.slice(0, rows.findLastIndex((cells) => cells.some(({ text }) => text !== "")) + 1);
  if (used.length === 0)
    invalid(undefined, `In the inputs, the column ${first.heading} has no values. Fill it in, or remove it.`);
  return first.number === undefined ? used.flat() : used;
}

export function readCsv(text: string, names: string[], problems: Problems): Map<string, Data> {
  const { delimiter, row: top, columns } = findHeader(text, names);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  const quoting = errors.find(({ row = 0 }) => row >= top);
  if (quoting)
    invalid(undefined, `In the inputs, row ${(quoting.row ?? 0) + 1} has a quotation mark that is not closed.`);
  const header = data[top];
  const rows = [...data.entries()].filter(([row, cells]) => row > top && cells.some((cell) => cell.trim() !== ""));
  const wide = rows.find(([, cells]) => cells.slice(header.length).some((cell) => cell.trim() !== ""));
  if (wide)
    invalid(
      undefined,
      `In the inputs, row ${wide[0] + 1} has more cells than the header. If it has decimal commas, save it with semicolons.`,
    );
  const ignored = header.filter(
    (heading, position) => heading.trim() !== "" && !columns.some((column) => column.position === position),
  );
  if (ignored.length > 0)
    problems.warn(
      undefined,
      `No input is named like the column ${ignored
        .slice(0, 5)
        .map((heading) => heading.trim().slice(0, 40))
        .join(" or ")}, so it is left out.`,
    );

  const tables = [...new Set(columns.map(({ name }) => name))].map((name) => {
    const own = columns.filter((column) => column.name === name).sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
    const cells = rows.map(([row, texts]) =>
      own.map(
        ({ position, heading }): Cell => ({
          origin: `row ${row + 1}, column ${lettersOf(position)} (${heading})`,
          text: texts[position]?.trim() ?? "",
          isInColumn: true,
        }),
      ),
    );
    return { name, own, cells };
  });
  normaliseNumbers(
    tables.flatMap(({ cells }) => cells.flat()),
    delimiter === ";" && header.length > 1,
  );
  return new Map(tables.map(({ name, own, cells }) => [name, dataOf(own, cells)]));
}
