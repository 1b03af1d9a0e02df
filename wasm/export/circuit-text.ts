/** The statements as text, each run of them under the line of the program that it comes from. */

import type { Call, Line, Statement } from "#dsl";
import { type Constants, type Job, linesOf } from "./project.ts";

const LONGEST_INLINE_LIST = 8;
const WIDTH = 110;

/** `comment` is all that stands before a comment's text. An item's text can have several lines. */
export function annotated<Item extends { line: number }>(
  { exportable }: Job,
  items: Item[],
  comment: string,
  write: (item: Item) => string,
): Line[] {
  return items.flatMap((item, i) => {
    const { line: source } = item;
    const own = write(item)
      .split("\n")
      .map((text) => ({ text, source }));
    if (source === items[i - 1]?.line) return own;
    const quote = { text: `${comment} line ${source}: ${exportable.quotes.get(source) ?? ""}`.trimEnd(), source };
    return i === 0 ? [quote, ...own] : [{ text: "" }, quote, ...own];
  });
}

export function tableOf(job: Job): Line[] {
  const legend = `# CALL RESULTS = OPERANDS : CONSTANTS. A call with no results works on its first operand in place.
# Where the constants differ between several plaintext moduli, a colon starts those of each.`;
  const rows = annotated(job, job.statements, "#", ({ call, results, operands, constants, otherConstants = [] }) =>
    [
      call,
      ...results.map((result) => result ?? "_"),
      ...(results.length > 0 ? ["="] : []),
      ...operands,
      ...(constants.length > 0 ? [constants, ...otherConstants].map((each) => `: ${each.join(" ")}`) : []),
    ].join(" "),
  );
  return [...linesOf(legend), { text: "" }, ...rows];
}

/** One statement of each call that the table has. */
export function callsIn({ statements }: Job): Statement[] {
  return [...new Map<Call, Statement>(statements.map((statement) => [statement.call, statement])).values()];
}

export function realLiteral(value: number | bigint): string {
  return /[.e]/.test(`${value}`) ? `${value}` : `${value}.0`;
}

/** Items with a comma after each, on lines that start with the indent. */
export function wrapped(items: (string | number | bigint)[], indent: string): string {
  const lines = `${items.join(", ")},`.match(new RegExp(`\\S.{0,${WIDTH}}(?<=,)`, "g")) ?? [];
  return lines.map((line) => indent + line).join("\n");
}

/** Writes constants as literals. A long list is set aside in `tables`, once, and the call names it. */
export class Literals {
  readonly tables = new Map<string, { name: string; items: string[] }>();

  constructor(
    private readonly job: Job,
    private readonly style: { inline(items: string): string; name(count: number): string },
  ) {}

  of({ constants }: Statement): Constants {
    const literal = this.job.exportable.plan.header.scheme === "ckks" ? realLiteral : String;
    return {
      integer: (place) => `${constants[place]}`,
      real: (place) => realLiteral(constants[place]),
      list: (place) => {
        const items = constants.slice(place).map((value) => literal(value));
        const text = items.join(", ");
        if (items.length <= LONGEST_INLINE_LIST) return this.style.inline(text);
        const table = this.tables.get(text) ?? { name: this.style.name(this.tables.size + 1), items };
        this.tables.set(text, table);
        return table.name;
      },
    };
  }
}
