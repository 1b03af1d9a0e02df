/** Rows become inputs in the same way, whether they are a CSV file's or a list of JSON records. */

import { type Data, isCell } from "./data.ts";
import { byName, type Column } from "./headings.ts";
import { type Contents, refuseAt, refuseFile, type Source } from "./source.ts";
import { withoutTotals } from "./totals.ts";
import { listed, quoted } from "./wording.ts";

export interface Row {
  /** Rows are counted from 1. */
  number: number;
  /** Every cell is here, read or not, since any may be a label such as "Total". */
  texts: string[];
  /** There is one for each column that is read. */
  values: Data[];
}

/** Rows that are mostly empty would otherwise make a table far larger than its file. */
const MOST_CELLS = 10_000_000;

export function requireTableSize(cells: number, source: Source): void {
  if (cells > MOST_CELLS)
    refuseFile(source, `The inputs go past the limit of ${MOST_CELLS.toLocaleString("en-US")} cells. Use fewer rows.`);
}

function isFilled(value: Data): boolean {
  return !isCell(value) || value.text !== "";
}

export function unusedOf(headings: string[], columns: Column[]): string[] {
  const used = new Set(columns.map(({ position }) => position));
  return headings.filter((heading, position) => heading !== "" && !used.has(position));
}

/** Only numbered columns can share an input, and then they are its matrix. */
export function requireOneColumn(name: string, own: Column[], kind: Contents["kind"], source: Source): void {
  const numbers = new Set(own.map(({ number }) => number));
  if (own.length === 1 || (!numbers.has(undefined) && numbers.size === own.length)) return;
  const headings = [...new Set(own.map(({ heading }) => heading))];
  const choice = headings.length > 1 ? `, or choose one with \`--column ${name}=HEADING\` or on the page` : "";
  refuseFile(
    source,
    `The inputs ${kind === "column" ? `have two columns for \`${name}\`` : `give \`${name}\` twice`}: ${listed(headings.map(quoted))}. Remove one${choice}.`,
  );
}

/** Columns can differ in length, so the empty cells at the end of one are not part of it. */
export function givenBy(columns: Column[], all: Row[], source: Source): Contents["given"] {
  const groups = [...byName(columns)];
  for (const [name, own] of groups) requireOneColumn(name, own, "column", source);
  const rows = withoutTotals(all, source);
  for (const { number } of rows.slice(rows.findLastIndex(({ values }) => values.some(isFilled)) + 1))
    source.ledger.leaveOut(source.file, "empty", number);
  const indices = new Map(columns.map((column, i) => [column, i]));
  return new Map(
    groups.map(([name, own]) => {
      own.sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
      const cells = rows.map(({ values }) => own.map((column) => values[indices.get(column) as number]));
      const used = cells.slice(0, cells.findLastIndex((row) => row.some(isFilled)) + 1);
      if (used.length === 0)
        refuseAt(source, `the column ${own[0].heading}`, "has no values. Fill it in, or remove it.");
      const data = own[0].number === undefined ? used.map(([only]) => only) : used;
      return [name, { data, columns: own.map(({ heading }) => heading) }];
    }),
  );
}
