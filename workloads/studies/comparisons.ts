/** A check as a chart takes it: our values beside the paper's. */

import { type Measured, namesOfCases } from "./cases.ts";
import type { Check } from "./format.ts";
import { studyMeasure } from "./measures.ts";
import { formatOf, subjectOf } from "./sentences.ts";
import type { Spread } from "./summary.ts";

export interface Comparison {
  title: string;
  format(amount: number): string;
  base: number;
  rows: { name: string; ours: Omit<Spread, "count">; paper: number | undefined }[];
  /** The claim is met between these. It is absent where each row has a figure of its own. */
  claimed?: { least: number | undefined; most: number | undefined };
  /** This many cases were measured, of which the rows are an even sample from the least to the greatest. */
  count: number;
}

const MOST_ROWS = 12;

function sampled<Item>(items: Item[]): Item[] {
  if (items.length <= MOST_ROWS) return items;
  return Array.from({ length: MOST_ROWS }, (_, i) => items[Math.round((i * (items.length - 1)) / (MOST_ROWS - 1))]);
}

/** Whether a run finishes is no amount to draw. */
export function comparisonOf(check: Check, cases: Measured[]): Comparison | undefined {
  if (cases.length === 0 || check.measure === "finishes") return undefined;
  const [names, measure] = [namesOfCases(cases), studyMeasure(check.measure)];
  const inOrder = [...cases.entries()].sort(([, a], [, b]) => a.median - b.median);
  const rows = sampled(inOrder).map(([i, { median, least, most, published }]) => {
    const unit = published ?? 1;
    const ours = { median: median * unit, least: least * unit, most: most * unit };
    return { name: names[i], ours, paper: published ?? check.figure };
  });
  return {
    title: subjectOf(check),
    format: check.published ? measure.format : formatOf(check),
    base: check.to ? 10 : measure.base,
    rows,
    ...(!check.published && { claimed: { least: check.atLeast, most: check.atMost } }),
    count: cases.length,
  };
}
