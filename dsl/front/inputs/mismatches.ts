/** Where the files and the declarations do not match, the user is told what was left out and what is nearest. */

import { invalid, type Problems } from "../../common/problem.ts";
import type { Headings } from "./headings.ts";
import { nearestOf } from "./nearest.ts";
import { type Contents, refuseFile, type Source } from "./source.ts";
import { listed, quoted, shortened } from "./wording.ts";

/** Names that are less alike than this are not offered for each other. */
const LEAST_LIKENESS = 0.5;
const MOST_SUGGESTED = 50;

function choice(name: string, heading = "HEADING"): string {
  const setting = `${name}=${heading.slice(0, 200)}`;
  // The flag is for pasting into a shell, where a heading must stay text.
  const word = /^[\w=.-]+$/.test(setting) ? setting : `'${setting.replaceAll("'", "'\\''")}'`;
  return `with \`--column ${word}\`, or under Inputs on the page`;
}

function closestPair(headings: string[], names: string[]): { heading: string; name: string } | undefined {
  const pairs = headings.slice(0, MOST_SUGGESTED).flatMap((heading) => {
    const nearest = nearestOf(heading, names);
    return nearest ? { heading, ...nearest } : [];
  });
  return pairs.filter(({ likeness }) => likeness >= LEAST_LIKENESS).sort((a, b) => b.likeness - a.likeness)[0];
}

export function requireChosen({ chosen }: Headings, given: ReadonlyMap<string, unknown>, offered: string[]): void {
  for (const [name, heading] of chosen) {
    if (given.has(name)) continue;
    const nearest = nearestOf(heading, offered);
    const wayOut = nearest
      ? `The nearest is ${quoted(nearest.name)}, and they have ${listed(offered.map(quoted))}.`
      : "Give a file that has it.";
    invalid(undefined, `The inputs have no column ${quoted(heading)}, which is chosen for \`${name}\`. ${wayOut}`);
  }
}

/** A file that gives no input at all is the wrong file, or has a misspelt name. `{}` has no name to misspell. */
export function requireUse({ given, unused, kind }: Contents, missing: string[], source: Source): void {
  if (given.size > 0 || (kind === "field" && unused.length === 0)) return;
  const { names } = source.headings;
  const pair = closestPair(unused, missing);
  const [found, pick] = [listed(unused.map(quoted)), choice(pair?.name ?? missing[0] ?? names[0], pair?.heading)];
  if (kind === "field")
    refuseFile(
      source,
      `The inputs have ${found}, and the program declares ${listed(names)}. Correct the name, or choose a field ${pick}.`,
    );
  const wayOut = unused.length > 0 ? `, or choose among ${found} ${pick}` : "";
  refuseFile(source, `No row of the inputs names an input. Head each column with one of ${listed(names)}${wayOut}.`);
}

function nearestHint(unused: string[], missing: string[], names: string[]): string {
  const lacking = closestPair(unused, missing);
  const pair = lacking ?? closestPair(unused, names);
  if (!pair) return "";
  const wayOut = lacking ? `: choose it ${choice(pair.name, pair.heading)}` : "";
  return ` The nearest input to ${quoted(pair.heading)} is \`${pair.name}\`${wayOut}.`;
}

/** A table's spare columns are worth a warning only while some input goes without. */
export function noteUnused({ unused, kind }: Contents, missing: string[], { file, headings, problems }: Source): void {
  if (unused.length === 0) return;
  const [hint, isOne] = [nearestHint(unused, missing, headings.names), unused.length === 1];
  const spare = `the ${kind}${isOne ? "" : "s"} ${listed(unused.map(shortened))}`;
  problems.warn(
    undefined,
    `No input is named like ${spare}${file === undefined ? "" : ` of ${file}`}, so ${isOne ? "it is" : "they are"} left out.${hint}`,
    kind === "column" && missing.length > 0 ? "warning" : "note",
  );
}

export function noteMissing(missing: string[], problems: Problems): void {
  if (missing.length > 0)
    problems.warn(undefined, `The inputs have no ${listed(missing)}, so the program's own values are used.`, "note");
}
