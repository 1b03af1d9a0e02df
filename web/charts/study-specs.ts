import { axisName, type Comparison, type Figure } from "#studies";
import type { Spec } from "./specs.ts";

export function studyChart({ title, measure, axis, isCurve, entries }: Figure): Spec {
  const amounts = { title, format: measure.format, base: measure.base };
  const points = entries.flatMap(({ along, series, spread }) =>
    spread
      ? [{ x: Number(along), row: `${along}`, series, value: spread.median, least: spread.least, most: spread.most }]
      : [],
  );
  return isCurve
    ? { kind: "curve", ...amounts, points: points.sort((a, b) => a.x - b.x), across: axisName(axis), up: measure.title }
    : { kind: "dots", ...amounts, points };
}

export function claimChart({ title, format, base, rows, claimed, count }: Comparison): Spec {
  const ours = rows.map(({ name: row, ours: { median, ...range } }) => ({
    row,
    series: "Here",
    value: median,
    ...range,
  }));
  const theirs = rows.flatMap(({ name: row, paper: value }) => (value ? [{ row, series: "The paper", value }] : []));
  const sample = rows.length < count ? ` (${rows.length} of ${count} cases)` : "";
  return { kind: "dots", title: title + sample, format, base, points: [...ours, ...theirs], claimed };
}
