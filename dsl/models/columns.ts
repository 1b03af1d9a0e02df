/** Decides which columns of the sample are the model's features, and which inputs of the program read them. */

import { invalid } from "../common/problem.ts";
import { Headings } from "../front/inputs/headings.ts";
import { listed, quoted } from "../front/inputs/wording.ts";
import type { Network } from "./network.ts";
import { isTaken } from "./writing/names.ts";

/** One input of the program reads one feature, or an array reads several. */
export interface Feature {
  name: string;
  /** An array has this. */
  length?: number;
  /** The input's name is too unlike this heading to find it unaided. */
  heading?: string;
}

/** Tables are often saved with their answers or their row numbers, under such headings. */
const NOT_FEATURES = /^(labels?|targets?|class|y|outcome|id|index|unnamed: 0)$/i;

function identifierOf(heading: string): string {
  const words = heading.replace(/\s*(\([^()]*\)|\[[^[\]]*\])$/, "") || heading;
  return words
    .slice(0, 60)
    .replace(/\W+/g, "_")
    .replace(/^_+|_+$/g, "")
    .replace(/^\d/, "_$&");
}

function loosely(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
}

function namedAfter(heading: string, used: Set<string>, others: string[]): Feature {
  let name = identifierOf(heading) || "feature";
  while (isTaken(name) || used.has(name.toLowerCase())) name += "_";
  used.add(name.toLowerCase());
  const found = new Headings([name], {}).columnsOf(others);
  return found.length === 1 && found[0].heading === heading && found[0].number === undefined
    ? { name }
    : { name, heading };
}

/** Gives the name under which all these headings, and no others, are one array in their order. */
export function arrayNameOf(headings: string[], all: string[]): string | undefined {
  const name = /^([a-z]\w*?)[\s_[]*\d+\]?$/i.exec(headings[0])?.[1];
  if (!name || isTaken(name)) return undefined;
  const found = new Headings([name], {}).columnsOf(all).sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
  return found.length === headings.length && found.every(({ heading }, i) => heading === headings[i])
    ? name
    : undefined;
}

/** Gives the headings of the model's features in its order. That is the table's, unless the model names each column. */
export function featureHeadings(all: string[], { record: { size }, inputNames }: Network): string[] {
  const byName = inputNames.flatMap((name) => all.find((heading) => loosely(heading) === loosely(name)) ?? []);
  if (size > 1 && inputNames.length === size && byName.length === size) return byName;
  const named = all.filter((heading) => heading !== "");
  if (named.length === 0) invalid(undefined, "It has no records.");
  const choices = [
    named,
    named.filter((heading) => !NOT_FEATURES.test(heading)),
    named.filter((heading) => /\d\]?$/.test(heading)),
  ];
  const found = choices.find(({ length }, i) => length === size && (i < 2 || arrayNameOf(choices[i], all)));
  if (!found)
    invalid(
      undefined,
      `The model takes ${size} numbers for a record, and the sample has ${named.length} columns: ${listed(named.map(quoted))}. Give it the model's features alone, in their order.`,
    );
  const seen = new Set<string>();
  const twice = found.find((heading) => seen.size === seen.add(heading.toLowerCase()).size);
  if (twice) invalid(undefined, `The sample has two columns headed ${quoted(twice)}. Rename one.`);
  return found;
}

/** Gives the option `columns` under which each input finds its heading. */
export function chosenColumnsOf(features: Feature[]): Record<string, string> {
  return Object.fromEntries(features.flatMap(({ name, heading }) => (heading ? [[name, heading]] : [])));
}

export function scalarFeatures(headings: string[], all: string[]): Feature[] {
  const used = new Set<string>();
  return headings.map((heading) => namedAfter(heading, used, all));
}
