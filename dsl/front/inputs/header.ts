/** A table's header and its delimiter are found together, among titles, blank rows and copies of the header. */

import Papa from "papaparse";
import { type Column, keyOf } from "./headings.ts";
import { isLabel, refuseAt, type Source } from "./source.ts";
import { looksLikeNumber } from "./spelling.ts";

/** The header can be this far down, below titles and blank rows. */
const TITLE_ROWS = 100;
/** With one column no delimiter shows, and the first of these then leaves a decimal comma alone. */
const DELIMITERS = [";", "\t", ",", "|"];

export interface Header {
  delimiter: string;
  row: number;
  cells: string[];
  /** There are none if no row names an input. The header is then the row that looks most like one. */
  columns: Column[];
}

interface Candidate extends Header {
  /** This is the first row below it that has a number or a label in one of its columns, or infinity. */
  firstRecord: number;
}

export function parseTable(text: string, delimiter: string, preview = 0): Papa.ParseResult<string[]> {
  // Papa Parse sees a quotation mark only at the very start of a cell, so the spaces before one go first.
  const mark = delimiter === "|" ? "\\|" : delimiter;
  const quotedCell = new RegExp(`(^|${mark}) *("[^"]*(?:""[^"]*){0,1000}") *(?=${mark}|$)`, "gm");
  const tight = text.includes(' "') ? text.replace(quotedCell, "$1$2") : text;
  return Papa.parse<string[]>(tight, { delimiter, newline: "\n", preview });
}

export function widthOf(cells: string[]): number {
  return cells.reduce((width, cell) => width + Number(cell.trim() !== ""), 0);
}

function candidatesIn(rows: string[][], delimiter: string, source: Source): Candidate[] {
  const widths = rows.map(widthOf);
  let isBelowHeader = false;
  return rows.slice(0, TITLE_ROWS).flatMap((cells, row) => {
    const columns = source.headings.columnsOf(cells);
    // A column headed "spam" can have "spam" among its labels.
    if (columns.every(({ position, name }) => isBelowHeader && isLabel(source, cells[position], name))) return [];
    isBelowHeader = true;
    // A year alone under a title is no record of a table with several columns.
    const found = rows.findIndex(
      (below, i) =>
        i > row &&
        widths[i] >= Math.min(widths[row], 2) &&
        columns.some(
          ({ position, name }) => looksLikeNumber(below[position] ?? "") || isLabel(source, below[position], name),
        ),
    );
    return { delimiter, row, cells, columns, firstRecord: found < 0 ? Number.POSITIVE_INFINITY : found };
  });
}

/** The earlier of two candidates with the same headings is the header, and the later one a copy. */
export function isSameHeader(a: Pick<Header, "columns" | "cells">, b: Pick<Header, "columns" | "cells">): boolean {
  const headingsOf = ({ columns }: Pick<Header, "columns">): string =>
    columns
      .map(({ heading }) => heading.toLowerCase())
      .sort()
      .join("\n");
  // One copy may have more columns that are not read, but a title such as "Pay, monthly" has others.
  const [few, many] = [a, b]
    .map(({ cells }) => new Set(cells.map(keyOf).filter(Boolean)))
    .sort((x, y) => x.size - y.size);
  return headingsOf(a) === headingsOf(b) && few.size > 1 === many.size > 1 && [...few].every((key) => many.has(key));
}

/** Where no row names an input, the header is the row with the most words that have a number under them. */
function likelyHeader(tables: string[][][]): Header {
  const scored = tables.flatMap((rows, i) =>
    rows
      .map((cells, row) => ({ delimiter: DELIMITERS[i], row, cells, columns: [] }))
      .filter(({ cells }) => widthOf(cells) > 0)
      .map((header, at, all) => {
        const isOverNumber = (cell: string, position: number): boolean =>
          cell.trim() !== "" && !looksLikeNumber(cell) && looksLikeNumber(all[at + 1]?.cells[position] ?? "");
        return { header, score: header.cells.filter(isOverNumber).length };
      }),
  );
  const [best] = scored.sort((a, b) => b.score - a.score || widthOf(b.header.cells) - widthOf(a.header.cells));
  return best?.score ? best.header : { delimiter: ",", row: 0, cells: [], columns: [] };
}

/** The header is the row that names the most inputs, under the delimiter that makes it do so. */
export function findHeader(text: string, source: Source): Header {
  const tables = DELIMITERS.map((delimiter) => parseTable(text, delimiter, 2 * TITLE_ROWS).data);
  const candidates = tables.flatMap((rows, i) => candidatesIn(rows, DELIMITERS[i], source));
  const hasRecords = ({ firstRecord }: Candidate): number => Number(Number.isFinite(firstRecord));
  const isWide = ({ cells }: Candidate): number => Number(widthOf(cells) > 1);
  // A title that happens to be an input's name comes before the header, so the later row wins a tie.
  const [last] = candidates.toSorted(
    (a, b) =>
      b.columns.length - a.columns.length || hasRecords(b) - hasRecords(a) || isWide(b) - isWide(a) || b.row - a.row,
  );
  if (!last) return likelyHeader(tables);
  const above = candidates.filter(({ delimiter, row }) => delimiter === last.delimiter && row < last.row);
  const tops = above.filter(({ firstRecord }, i) => firstRecord < (above[i + 1] ?? last).row);
  const header = tops.find((top) => isSameHeader(top, last)) ?? last;
  const other = tops.find((top) => top.row < header.row && isWide(top));
  if (other)
    refuseAt(
      source,
      `row ${other.row + 1}`,
      `heads one table, and row ${header.row + 1} another with other columns. Give them the same headings, or save each in a file of its own.`,
    );
  return header;
}
