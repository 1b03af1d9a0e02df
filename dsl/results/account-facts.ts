/** The command line and the page word the account of what was read in the same way. */

import { listed } from "../front/inputs/wording.ts";
import type { Account, InputRead, RowsLeftOut } from "../schemas/account.ts";
import type { Fact } from "./facts.ts";

const MOST_INPUTS_SHOWN = 50;

const REASONS: Record<RowsLeftOut["reason"], string> = {
  title: "above a header",
  header: "the header again",
  total: "a total or other summary",
  note: "a note",
  empty: "no value to read",
};

function sourceOf({ from, file, columns = [] }: InputRead): string {
  if (from !== "file") return from === "random" ? "drawn at random" : "from the program";
  const headings = columns.length > 3 ? `"${columns[0]}" to "${columns.at(-1)}"` : `"${columns.join('", "')}"`;
  return `from ${headings}${file === undefined ? "" : ` in ${file}`}`;
}

function inputFact(input: InputRead): Fact {
  const { name, count, least, greatest } = input;
  const values = `${count.toLocaleString("en-US")} ${count === 1 ? "value" : "values"} ${sourceOf(input)}`;
  if (count === 0) return [name, values];
  return [name, `${values}, ${least === greatest ? `equal to ${least}` : `least ${least}, greatest ${greatest}`}`];
}

function leftOutFact({ file, reason, count, rows }: RowsLeftOut): Fact {
  const which = `${count === 1 ? "row" : "rows"} ${listed(rows.map(String), count)}`;
  return [`Left out, ${which}${file === undefined ? "" : ` of ${file}`}`, REASONS[reason]];
}

export function accountFacts({ read }: { read?: Account | undefined }): Fact[] {
  if (!read) return [];
  const facts = read.inputs.slice(0, MOST_INPUTS_SHOWN).map(inputFact);
  const more = read.inputs.length - facts.length;
  if (more > 0) facts.push([`${more.toLocaleString("en-US")} more`, "in the report's JSON"]);
  return [...facts, ...read.leftOut.map(leftOutFact)];
}
