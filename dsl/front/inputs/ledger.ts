/** The account of what was read is collected here, first from the files and then as each `input` takes its values. */

import type { Interval } from "../../common/meaning.ts";
import type { Account, InputRead, RowsLeftOut } from "../../schemas/account.ts";
import { reportedNumber } from "../../schemas/report.ts";

const MOST_ROWS_LISTED = 20;
const MOST_HEADINGS = 1000;

export class Ledger {
  private readonly sources = new Map<string, Pick<InputRead, "file" | "columns">>();
  private readonly inputs = new Map<string, InputRead>();
  private readonly leftOut = new Map<string, RowsLeftOut>();
  private readonly headings = new Set<string>();

  offer(headings: string[]): void {
    for (const heading of headings) if (heading && this.headings.size < MOST_HEADINGS) this.headings.add(heading);
  }

  leaveOut(file: string | undefined, reason: RowsLeftOut["reason"], row: number): void {
    const key = `${reason} ${file}`;
    const entry = this.leftOut.get(key) ?? { ...(file !== undefined && { file }), reason, count: 0, rows: [] };
    if (entry.count++ < MOST_ROWS_LISTED) entry.rows.push(row);
    this.leftOut.set(key, entry);
  }

  find(name: string, file: string | undefined, columns: string[]): void {
    this.sources.set(name, { ...(file !== undefined && { file }), columns });
  }

  take(name: string, from: InputRead["from"], count: number, hull: Interval | undefined): void {
    const ends = hull && { least: reportedNumber(hull[0]), greatest: reportedNumber(hull[1]) };
    this.inputs.set(name, { name, from, ...this.sources.get(name), count, ...ends });
  }

  account(): Account {
    return { inputs: [...this.inputs.values()], leftOut: [...this.leftOut.values()], headings: [...this.headings] };
  }
}
