/** Runs of several programs, as T2's users compare them: the time of each `tstart`/`tstop` region on each backend. */

import { formatMs } from "../common/units.ts";
import type { Report } from "../schemas/report.ts";
import { backendTitle } from "./facts.ts";
import { noteOf } from "./report-table.ts";
import type { Table } from "./table.ts";

const WHOLE = "evaluation";

/** A region in a loop is the sum of its turns. A program with none has the time of its whole evaluation. */
function timesOf({ regions, timings }: Report): Map<string, number> {
  const sums = new Map<string, { turns: number; ms: number }>();
  for (const { line, endLine, ms } of regions) {
    const sum = sums.get(`lines ${line}–${endLine}`) ?? { turns: 0, ms: 0 };
    sums.set(`lines ${line}–${endLine}`, { turns: sum.turns + 1, ms: sum.ms + ms });
  }
  if (sums.size === 0) return new Map([[WHOLE, timings.evaluateMs]]);
  return new Map([...sums].map(([lines, { turns, ms }]) => [turns > 1 ? `${lines}, ${turns} times` : lines, ms]));
}

function cellOf(report: Report | undefined, region: string): string {
  if (report?.status !== "ok") return report?.status ?? "–";
  const ms = timesOf(report).get(region);
  return ms === undefined || report.backend === "clear"
    ? "–"
    : `${formatMs(ms)}${report.parameters.insecure ? ", insecure" : ""}${report.claimed ? ", claimed" : ""}`;
}

export function regionTable(reports: Report[]): Table {
  const distinct = (values: string[]): string[] => [...new Set(values)];
  const backends = distinct(reports.map(({ backend }) => backend));
  const ran = reports.filter(({ status }) => status === "ok");
  const rows = distinct(reports.map(({ program = "" }) => program)).flatMap((name) => {
    const own = reports.filter(({ program = "" }) => program === name);
    const regions = distinct(
      own.filter((report) => ran.includes(report)).flatMap((report) => [...timesOf(report).keys()]),
    );
    return (regions.length > 0 ? regions : ["–"]).map((region) => [
      name,
      region,
      ...backends.map((id) =>
        cellOf(
          own.find(({ backend }) => backend === id),
          region,
        ),
      ),
    ]);
  });
  const columns = backends.map((id) => ({ title: backendTitle(id), isNumeric: true }));
  return { columns: [{ title: "Program" }, { title: "Region" }, ...columns], rows, notes: distinct(ran.map(noteOf)) };
}
