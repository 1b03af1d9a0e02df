/** Whether the measurements bear out a finding. Every verdict comes from the medians, and from nothing else. */

import { backendOf, formatRatio } from "#dsl";
import type { Check, Finding, Place, Results, Selector } from "./format.ts";
import { studyMeasure } from "./measures.ts";
import { labelOf, type Spread, summarise } from "./summary.ts";

export type Verdict = "holds" | "does not hold" | "not testable here";

export interface Judged extends Omit<Finding, "checks"> {
  /** A sentence for each check. */
  ours: string[];
  verdict: Verdict;
}

interface Measured extends Spread {
  at: Place;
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
function casesOf(all: Measured[], { where, of, to, published }: Check): Measured[] {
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
      selected(ours, place).map((point) => over(point, { median: value, least: value, most: value, count: 1 })),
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
  return ours.flatMap((a) => theirs.filter((b) => isPair(a, b)).map((b) => over(a, b)));
}

function described(selector: Selector): string {
  const words = Object.entries(selector)
    .filter(([, wanted]) => wanted !== "any")
    .map(([axis, wanted]) => {
      if (EXTREMES.includes(wanted as string))
        return `${wanted === "half" ? "half the most" : `the ${wanted}`} ${axis}`;
      const [first, ...others] = [wanted].flat();
      if (others.length >= MOST_NAMED)
        return typeof first === "number" ? `${axis} ${first} to ${others.at(-1)}` : `${others.length + 1} ${axis}s`;
      return [
        labelOf(axis, first),
        ...others.map((value) => (typeof value === "number" ? value : labelOf(axis, value))),
      ].join("/");
    });
  return words.join(", ");
}

function judgedCheck(points: Measured[], check: Check): { sentence: string; holds?: boolean } {
  const { of, to, published, atLeast = Number.NEGATIVE_INFINITY, atMost = Number.POSITIVE_INFINITY, share = 1 } = check;
  const { title, format: own } = studyMeasure(check.measure);
  const format = to || published ? formatRatio : own;
  // What both sides have in common is said once.
  const other = Object.entries(to ?? {}).filter(([axis, wanted]) => `${wanted}` !== `${of[axis]}`);
  const against = published
    ? " against the paper's"
    : to
      ? ` against ${described(Object.fromEntries(other)) || "the others"}`
      : "";
  const subject = `${[check.part, title.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase()), described(check.where), described(of)].filter(Boolean).join(", ")}${against}`;
  const cases = casesOf(points, check);
  if (cases.length === 0) return { sentence: `${subject}: not measured.` };
  const isWithin = (value: number): boolean => value >= atLeast && value <= atMost;
  const within = cases.filter(({ median }) => isWithin(median)).length;
  const holds = within >= share * cases.length;
  if (check.measure === "finishes" && !to)
    return { sentence: `${subject}: ${cases.filter(({ median }) => median === 1).length} of ${cases.length}.`, holds };
  const medians = cases.map(({ median }) => median).sort((a, b) => a - b);
  const range = [...new Set([medians[0], medians[medians.length - 1]].map(format))].join(" to ");
  const bounds = [
    check.atLeast !== undefined && `at least ${format(atLeast)}`,
    check.atMost !== undefined && `at most ${format(atMost)}`,
  ];
  const close = cases.filter(({ least, most }) => isWithin(least) !== isWithin(most)).length;
  const tally = `${atLeast === atMost ? `exactly ${format(atMost)}` : bounds.filter(Boolean).join(" and ")} in ${within} of ${cases.length}`;
  return { sentence: `${subject}: ${range}; ${tally}${close > 0 ? `, with ${close} inside the spread` : ""}.`, holds };
}

/** `others` are from other machines, and count only in a check that names an `os`. */
export function judge(results: Results, others: Results[] = []): Judged[] {
  const [own, all] = [summarise(results), [results, ...others].flatMap(summarise)];
  function pointsFor({ part: title, measure, of }: Check): Measured[] {
    return ("os" in of ? all : own).flatMap(({ part, at, os, measures: { [measure]: spread } }) => {
      const { library = "", scheme = "" } = backendOf(`${at.backend}`) ?? {};
      return part === title && spread ? [{ ...spread, at: { ...at, library, scheme, ...("os" in of && { os }) } }] : [];
    });
  }
  return results.definition.findings.map(({ checks, ...finding }) => {
    const outcomes = checks.map((check) => judgedCheck(pointsFor(check), check));
    const isTested = outcomes.length > 0 && outcomes.every(({ holds }) => holds !== undefined);
    const isRefuted = outcomes.some(({ holds }) => holds === false);
    const verdict = isRefuted ? "does not hold" : isTested ? "holds" : "not testable here";
    return { ...finding, ours: outcomes.map(({ sentence }) => sentence), verdict };
  });
}
