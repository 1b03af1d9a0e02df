/** The measurements that a check is about, and their names. */

import type { Check, Place, Selector } from "./format.ts";
import { axisName, labelOf, type Spread } from "./summary.ts";

export interface Measured extends Spread {
  at: Place;
  /** For a ratio to other points, this is where its divisor was measured. */
  against?: Place;
  /** For a ratio to the paper, this is the paper's figure. */
  published?: number;
}

const MOST_NAMED = 3;
const EXTREMES = ["least", "half", "most"];

function selected(points: Measured[], selector: Selector): Measured[] {
  const entries = Object.entries(selector).filter(([, wanted]) => wanted !== "any");
  const isExtreme = ([, wanted]: (typeof entries)[number]): boolean => EXTREMES.includes(wanted as string);
  const named = entries.filter((entry) => !isExtreme(entry));
  let left = points.filter(({ at }) => named.every(([axis, wanted]) => [wanted].flat().includes(at[axis])));
  for (const [axis, wanted] of entries.filter(isExtreme)) {
    const values = left.map(({ at }) => Number(at[axis])).filter(Number.isFinite);
    const aim = wanted === "least" ? Math.min(...values) : Math.max(...values) / (wanted === "half" ? 2 : 1);
    const [nearest] = values.sort((a, b) => Math.abs(a - aim) - Math.abs(b - aim));
    left = left.filter(({ at }) => at[axis] === nearest);
  }
  return left;
}

/** Gives each value, or each ratio. Two points are compared if they agree on every axis that neither selector names. */
export function casesOf(all: Measured[], { where, of, to, published }: Check): Measured[] {
  const points = selected(all, where);
  const ours = selected(points, of);
  const over = (a: Measured, b: Spread): Measured => ({
    ...a,
    median: a.median / b.median,
    least: a.least / b.most,
    most: a.most / b.least,
  });
  if (published)
    return published.flatMap(([place, value]) =>
      selected(ours, place).map((point) => ({
        ...over(point, { median: value, least: value, most: value, count: 1 }),
        published: value,
      })),
    );
  if (!to) return ours;
  const free = new Set(
    Object.keys({ ...of, ...to }).flatMap((axis) => (axis === "backend" ? ["library", "scheme"] : axis)),
  );
  const isPair = (a: Measured, b: Measured): boolean =>
    a !== b &&
    b.median > 0 &&
    Object.keys(a.at).every(
      (axis) => axis === "backend" || free.has(axis) || (b.at[axis] ?? a.at[axis]) === a.at[axis],
    );
  const theirs = selected(points, to);
  return ours.flatMap((a) => theirs.filter((b) => isPair(a, b)).map((b) => ({ ...over(a, b), against: b.at })));
}

export function described(selector: Selector): string {
  const words = Object.entries(selector)
    .filter(([, wanted]) => wanted !== "any")
    .map(([axis, wanted]) => {
      if (EXTREMES.includes(wanted as string))
        return `${wanted === "half" ? "half the most" : `the ${wanted}`} ${axisName(axis)}`;
      const [first, ...others] = [wanted].flat();
      if (others.length >= MOST_NAMED)
        return typeof first === "number"
          ? `${axisName(axis)} ${first} to ${others.at(-1)}`
          : `${others.length + 1} ${axis}s`;
      return [
        labelOf(axis, first),
        ...others.map((value) => (typeof value === "number" ? value : labelOf(axis, value))),
      ].join("/");
    });
  return words.join(", ");
}

/** Describes what a ratio is to. What both sides have in common is left out. */
export function describedDivisor({ of, to = {} }: Check): string {
  const other = Object.entries(to).filter(([axis, wanted]) => `${wanted}` !== `${of[axis]}`);
  return described(Object.fromEntries(other)) || "the others";
}

/** Names each case by the axes on which the cases differ. */
export function namesOfCases(cases: Measured[]): string[] {
  const namesOn = (places: Place[]): string[][] => {
    const axes = [...new Set(places.flatMap(Object.keys))].filter(
      (axis) => !["library", "scheme"].includes(axis) && new Set(places.map((place) => place[axis])).size > 1,
    );
    return places.map((place) => axes.flatMap((axis) => (axis in place ? labelOf(axis, place[axis]) : [])));
  };
  const [ours, theirs] = [namesOn(cases.map(({ at }) => at)), namesOn(cases.map(({ against = {} }) => against))];
  return ours.map((own, i) => {
    const divisor = theirs[i].filter((word) => !own.includes(word)).join(", ");
    return (
      [own.join(", "), divisor && `÷ ${divisor}`].filter(Boolean).join(" ") ||
      labelOf("backend", cases[i].at.backend ?? "Here")
    );
  });
}
