/** Results for people and for programs. */

import { CAP_KINDS, escapedForMarkdown, rowsAsCsv, type Table, tableAsMarkdown, tableAsText } from "#dsl";
import { figuresOf, hasValues, NOT_AVAILABLE, tableOf } from "./figures.ts";
import type { Results } from "./format.ts";
import { grouped, machineOf, placeOf, summarise } from "./summary.ts";
import { type Judged, judge } from "./verdicts.ts";

const MOST_NAMED = 4;

/** How these results came about: the machines, the kind of cap, and what was not measured. */
function circumstancesOfStudy(all: Results[]): string[] {
  const { samples } = all[0];
  const distinct = (values: (string | undefined)[]): string[] => [
    ...new Set(values.filter((value) => value !== undefined)),
  ];
  const machines = all.map((results, i) => {
    const libraries = distinct(results.samples.map(({ library }) => library));
    const whose = all.length > 1 ? `Machine ${i + 1}${i > 0 ? ", as its file claims" : ""}: ` : "";
    return `${whose}${machineOf(results)}; ${[`${results.size} size`, ...libraries, results.measuredAt.slice(0, 10)].join("; ")}.`;
  });
  const caps = distinct(samples.map(({ cap }) => cap)).map(
    (kind) => `The cap is ${CAP_KINDS[kind as keyof typeof CAP_KINDS] ?? kind}.`,
  );
  const unmatched = distinct(samples.filter(({ ownParameters }) => ownParameters).map(({ part }) => part));
  const lacking = distinct(
    figuresOf([all[0]])
      .filter((figure) => !hasValues(figure))
      .map(({ measure }) => measure.title),
  );
  return [
    ...machines,
    ...caps,
    ...unmatched.map(
      (part) => `In “${part}”, some points have each library's own parameters: no one set suited them all.`,
    ),
    ...(lacking.length > 0 ? [`These are ${NOT_AVAILABLE} here: ${lacking.join(", ")}.`] : []),
  ];
}

/** The points that gave no times, by cause. */
function refusalsOf(results: Results): string[] {
  const refused = summarise(results).filter(({ status }) => status !== "ok");
  return [...grouped(refused, ({ message, status }) => message ?? status)].map(([message, points]) => {
    const places = points.map(placeOf);
    const more = places.length > MOST_NAMED ? ` and ${places.length - MOST_NAMED} more` : "";
    return `${places.slice(0, MOST_NAMED).join("; ")}${more}: ${message}`;
  });
}

export function claimOf({ experiment, claim }: Pick<Judged, "experiment" | "claim">): string {
  return `${experiment ? `${experiment}. ` : ""}${claim}`;
}

function findingsTable(findings: Judged[]): Table {
  return {
    columns: [{ title: "The claim" }, { title: "Measured here" }, { title: "Verdict" }, { title: "Outcome" }],
    rows: findings.map((finding) => [
      claimOf(finding),
      [...finding.ours, finding.remark ?? ""].join(" ").trim(),
      finding.verdict,
      finding.outcome,
    ]),
    notes: [],
  };
}

/** An unfinished study has no verdicts yet. */
export function verdictsOf([results, ...others]: Results[]): Judged[] {
  return results.isComplete ? judge(results, others) : [];
}

function tablesOf(all: Results[], write: (title: string, table: Table) => string): string[] {
  return figuresOf(all)
    .filter(hasValues)
    .map((figure) => write(figure.title, tableOf(figure)));
}

export function remarksOn(all: Results[]): string[] {
  return [...circumstancesOfStudy(all), ...refusalsOf(all[0])];
}

export function studyAsText(all: Results[]): string {
  const findings = verdictsOf(all).map((finding) =>
    [
      `${finding.verdict.toUpperCase()}: ${claimOf(finding)}`,
      ...finding.ours,
      finding.remark,
      `Outcome: ${finding.outcome}.`,
    ]
      .filter(Boolean)
      .join("\n  "),
  );
  const tables = tablesOf(all, (title, table) => `${title}\n${tableAsText(table)}`);
  return [
    all[0].definition.title,
    ...tables,
    ...findings,
    [...all[0].definition.notes, ...remarksOn(all)].join("\n"),
  ].join("\n\n");
}

function studyAsMarkdown(all: Results[]): string {
  const findings = verdictsOf(all);
  return [
    `# ${escapedForMarkdown(all[0].definition.title)}`,
    ...(findings.length > 0 ? [tableAsMarkdown(findingsTable(findings))] : []),
    ...tablesOf(all, (title, table) => `## ${escapedForMarkdown(title)}\n\n${tableAsMarkdown(table)}`),
    [...all[0].definition.notes, ...remarksOn(all)].map((remark) => `- ${escapedForMarkdown(remark)}`).join("\n"),
  ].join("\n\n");
}

/** A row for each point and measure. */
function studyAsCsv(all: Results[]): string {
  const axes = [...new Set(all.flatMap(({ samples }) => samples.flatMap(({ at }) => Object.keys(at))))];
  const rows = all.flatMap((results) =>
    summarise(results).flatMap(({ part, at, status, message, measures }) => {
      const wanted = all[0].definition.parts[part]?.measure ?? [];
      return [...new Set([...wanted, ...Object.keys(measures)])].map((measure) => {
        const { median = status === "ok" ? NOT_AVAILABLE : undefined, least, most, count } = measures[measure] ?? {};
        const place = Object.fromEntries(axes.map((axis) => [axis, at[axis]]));
        const { definition, size } = results;
        return {
          study: definition.id,
          size,
          part,
          ...place,
          measure,
          median,
          least,
          most,
          count,
          status,
          message,
          machine: machineOf(results),
        };
      });
    }),
  );
  return rowsAsCsv(rows);
}

/** The first machine's results whole, so that they can be read again, and what follows from them. */
function studyAsJson(all: Results[]): string {
  const [{ format, ...results }] = all;
  const { id, covers } = results.definition;
  return JSON.stringify({ format, id, covers, findings: verdictsOf(all), points: summarise(all[0]), ...results });
}

export const STUDY_FORMATS = {
  json: { title: "JSON", extension: "json", write: studyAsJson },
  csv: { title: "CSV", extension: "csv", write: studyAsCsv },
  markdown: { title: "Markdown", extension: "md", write: studyAsMarkdown },
};
