/** Whether the measurements bear out a finding. */

import { backendOf } from "#dsl";
import { casesOf, type Measured } from "./cases.ts";
import { type Comparison, comparisonOf } from "./comparisons.ts";
import type { Check, Finding, Results } from "./format.ts";
import { isWithin, OUTCOMES, type Outcome, outcomeOfCheck } from "./outcomes.ts";
import { figuresSentence, plainSentence } from "./sentences.ts";
import { summarise } from "./summary.ts";

/** A verdict comes from the medians, and from nothing else. */
export type Verdict = "holds" | "does not hold" | "not testable here";

export interface Judged extends Omit<Finding, "checks"> {
  /** A sentence for each check. */
  ours: string[];
  verdict: Verdict;
  /** This is finer than the verdict, and heeds the spread of the repeats. */
  outcome: Outcome;
  /** This is one sentence on the check that decides the outcome. */
  summary: string;
}

interface Tested {
  check: Check;
  cases: Measured[];
  outcome: Outcome;
}

/** Gives each finding's checks. `others` are from other machines, and count only in a check that names an `os`. */
function tested(results: Results, others: Results[]): Tested[][] {
  const [own, all] = [summarise(results), [results, ...others].flatMap(summarise)];
  function pointsFor({ part: title, measure, of }: Check): Measured[] {
    return ("os" in of ? all : own).flatMap(({ part, at, os, measures: { [measure]: spread } }) => {
      const { library = "", scheme = "" } = backendOf(`${at.backend}`) ?? {};
      return part === title && spread ? [{ ...spread, at: { ...at, library, scheme, ...("os" in of && { os }) } }] : [];
    });
  }
  return results.definition.findings.map(({ checks }) =>
    checks.map((check) => {
      const cases = casesOf(pointsFor(check), check);
      return { check, cases, outcome: outcomeOfCheck(check, cases) };
    }),
  );
}

function deciding(checks: Tested[]): Tested | undefined {
  return checks.toSorted((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome))[0];
}

function verdictOf(checks: Tested[]): Verdict {
  const fails = ({ check, cases }: Tested): boolean =>
    cases.filter(({ median }) => isWithin(check, median)).length < (check.share ?? 1) * cases.length;
  if (checks.some(fails)) return "does not hold";
  return checks.length > 0 && checks.every(({ cases }) => cases.length > 0) ? "holds" : "not testable here";
}

export function judge(results: Results, others: Results[] = []): Judged[] {
  return tested(results, others).map((checks, i) => {
    const [{ checks: _, ...finding }, decider] = [results.definition.findings[i], deciding(checks)];
    return {
      ...finding,
      ours: checks.map(({ check, cases }) => figuresSentence(check, cases)),
      verdict: verdictOf(checks),
      outcome: decider?.outcome ?? "not testable here",
      summary: decider ? plainSentence(decider.check, decider.cases) : "No measurement here can test it.",
    };
  });
}

/** Gives, for each finding, the chart of the check that decides it. */
export function comparisonsOf([results, ...others]: Results[]): (Comparison | undefined)[] {
  return tested(results, others)
    .map(deciding)
    .map((decider) => decider && comparisonOf(decider.check, decider.cases));
}
