/** A table has a column for each input, as a spreadsheet saves it in any country. */

import type { RowsLeftOut } from "../../schemas/account.ts";
import type { Cell } from "./data.ts";
import { type Header, isSameHeader, parseTable, widthOf } from "./header.ts";
import type { Column } from "./headings.ts";
import { type Contents, isLabel, placeIn, refuseAt, type Source } from "./source.ts";
import { looksLikeNumber, normaliseNumbers } from "./spelling.ts";
import { givenBy, type Row, requireTableSize, unusedOf } from "./table.ts";

type Layout = Pick<Header, "cells" | "columns">;

const COMMENT = /^\s*(#|\/\/) /;

function lettersOf(position: number): string {
  return (position >= 26 ? lettersOf(Math.floor(position / 26) - 1) : "") + String.fromCharCode(65 + (position % 26));
}

/** Tables that were joined together can have their columns in different orders. They are put in the first one's. */
function repeatedHeader(cells: string[], layout: Layout, source: Source): Layout | undefined {
  if (layout.columns.some(({ position }) => looksLikeNumber(cells[position] ?? ""))) return undefined;
  if (layout.columns.every(({ position, name }) => isLabel(source, cells[position], name))) return undefined;
  const columns = source.headings.columnsOf(cells);
  if (!isSameHeader({ cells, columns }, layout)) return undefined;
  const placed = new Map(columns.map((column) => [`${column.name} ${column.number}`, column]));
  return { cells, columns: layout.columns.map((own) => placed.get(`${own.name} ${own.number}`) ?? own) };
}

/** A rule of dashes, as over a total or under a Markdown header, is as good as a blank row. */
function isBlank(cells: string[]): boolean {
  return cells.every((cell) => /^(:?[-=_]{3,}:?)?$/.test(cell.trim()));
}

/** A note, such as "Source: payroll", is words alone in the first cell. A lone "n/a" or "12 kg" is a bad value. */
function isNote(cells: string[], layout: Layout): boolean {
  const first = cells[0].trim();
  if (COMMENT.test(first) && !cells.some(looksLikeNumber)) return true;
  const isWords = /^[^\d\s]\S*\s+\S/.test(first) && !looksLikeNumber(first);
  return (
    isWords &&
    widthOf(cells) === 1 &&
    widthOf(layout.cells) > 1 &&
    (layout.columns[0].position > 0 || /:|\s.*\s/.test(first))
  );
}

function rowOf(cells: string[], number: number, layout: Layout, source: Source): Row {
  if (cells.slice(layout.cells.length).some((cell) => cell.trim() !== ""))
    refuseAt(
      source,
      `row ${number}`,
      "has more cells than the header. If it has decimal commas, save it with semicolons. If it groups thousands by commas, put each number in quotation marks.",
    );
  const cellOf = ({ position, heading }: Column): Cell => ({
    origin: placeIn(source, `row ${number}, column ${lettersOf(position)} (${heading})`),
    text: cells[position]?.trim() ?? "",
    isInColumn: true,
  });
  return { number, texts: cells, values: layout.columns.map(cellOf) };
}

/** Notes and titles are left out only after a table's last record. Among the records, one may be a record's remains. */
function recordsOf(table: string[][], header: Header, source: Source): Row[] {
  const leaveOut = (reason: RowsLeftOut["reason"], index: number): void =>
    source.ledger.leaveOut(source.file, reason, index + 1);
  const titles = new Set(table.slice(0, header.row).map((cells) => cells.join().trim()));
  const rows: Row[] = [];
  let [layout, pending]: [Layout, number[]] = [header, []];
  const isTitle = (cells: string[]): boolean =>
    titles.size > 0 && titles.has(cells.join().trim()) && !cells.some(looksLikeNumber);
  for (let index = 0; index < header.row; index++) if (widthOf(table[index]) > 0) leaveOut("title", index);
  for (let index = header.row + 1; index < table.length; index++) {
    const cells = table[index];
    if (isBlank(cells) || ((isNote(cells, layout) || isTitle(cells)) && !isLabel(source, cells[0]))) {
      pending.push(index);
      continue;
    }
    const repeated = repeatedHeader(cells, layout, source);
    for (const earlier of pending) {
      if (isBlank(table[earlier])) leaveOut("empty", earlier);
      else if (repeated) leaveOut("title", earlier);
      else if (COMMENT.test(table[earlier][0])) leaveOut("note", earlier);
      else rows.push(rowOf(table[earlier], earlier + 1, layout, source));
    }
    [layout, pending] = [repeated ?? layout, []];
    if (repeated) leaveOut("header", index);
    else rows.push(rowOf(cells, index + 1, layout, source));
  }
  for (const index of pending) if (!isBlank(table[index])) leaveOut("note", index);
  return rows;
}

export function readCsv(text: string, header: Header, source: Source): Contents {
  const { columns, cells, delimiter } = header;
  const headings = cells.map((cell) => cell.trim());
  source.ledger.offer(headings);
  const unused = unusedOf(headings, columns);
  if (columns.length === 0) return { given: new Map(), unused, kind: "column" };
  const { data, errors } = parseTable(text, delimiter);
  const quoting = errors.find(({ row = 0 }) => row >= header.row);
  if (quoting) refuseAt(source, `row ${(quoting.row ?? 0) + 1}`, "has a quotation mark that is not closed.");
  requireTableSize(data.length * columns.length, source);
  const rows = recordsOf(data, header, source);
  normaliseNumbers(
    columns.map((_, i) => rows.map(({ values }) => values[i] as Cell)),
    delimiter === ";" && cells.length > 1,
    source.problems,
  );
  return { given: givenBy(columns, rows, source), unused, kind: "column" };
}
