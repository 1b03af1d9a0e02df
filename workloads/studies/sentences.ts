/** What a check found, in words. */

import { formatRatio } from "#dsl";
import { described, describedDivisor, type Measured } from "./cases.ts";
import type { Check } from "./format.ts";
import { studyMeasure } from "./measures.ts";
import { isWithin } from "./outcomes.ts";

export function formatOf({ to, published, measure }: Check): (amount: number) => string {
  return to || published ? formatRatio : studyMeasure(measure).format;
}

function measureOf({ measure }: Check): string {
  return studyMeasure(measure).title.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());
}

function rangeOf(check: Check, cases: Measured[]): string {
  const medians = cases.map(({ median }) => median).sort((a, b) => a - b);
  return [...new Set([medians[0], medians[medians.length - 1]].map(formatOf(check)))].join(" to ");
}

function boundsOf(check: Check): string {
  const [{ atLeast, atMost }, format] = [check, formatOf(check)];
  if (atLeast === atMost) return `exactly ${format(atMost as number)}`;
  const bounds = [
    atLeast !== undefined && `at least ${format(atLeast)}`,
    atMost !== undefined && `at most ${format(atMost)}`,
  ];
  return bounds.filter(Boolean).join(" and ");
}

export function subjectOf(check: Check): string {
  const against = check.published ? " against the paper's" : check.to ? ` against ${describedDivisor(check)}` : "";
  return (
    [check.part, measureOf(check), described(check.where), described(check.of)].filter(Boolean).join(", ") + against
  );
}

/** Gives every figure that the verdict rests on. */
export function figuresSentence(check: Check, cases: Measured[]): string {
  const subject = subjectOf(check);
  if (cases.length === 0) return `${subject}: not measured.`;
  if (check.measure === "finishes" && !check.to)
    return `${subject}: ${cases.filter(({ median }) => median === 1).length} of ${cases.length}.`;
  const within = cases.filter(({ median }) => isWithin(check, median)).length;
  const close = cases.filter(({ least, most }) => isWithin(check, least) !== isWithin(check, most)).length;
  const tally = `${boundsOf(check)} in ${within} of ${cases.length}`;
  return `${subject}: ${rangeOf(check, cases)}; ${tally}${close > 0 ? `, with ${close} inside the spread` : ""}.`;
}

const NOUNS: Record<string, string> = {
  evaluateMs: "time",
  totalMs: "total time",
  latency: "time",
  keygenMs: "time to make keys",
  encryptMs: "time to encrypt",
  decryptMs: "time to decrypt",
  bootstrapMs: "time to bootstrap",
};

function agreementOf(check: Check, cases: Measured[]): string {
  const count = cases.filter(({ median }) => isWithin(check, median)).length;
  if (cases.length === 1) return "";
  if (count === 0 || count === cases.length) return `, which ${count === 0 ? "no" : "every"} case meets`;
  return `, which ${count} of ${cases.length} cases ${count === 1 ? "meets" : "meet"}`;
}

/** Gives one sentence for a reader who has just read the claim. */
export function plainSentence(check: Check, cases: Measured[]): string {
  if (cases.length === 0) return "Nothing that would test it was measured here.";
  const [whose, noun, range] = [described(check.of), NOUNS[check.measure] ?? measureOf(check), rangeOf(check, cases)];
  const subject = `the ${noun}${whose && ` for ${whose}`}`;
  if (check.measure === "finishes" && !check.to) {
    const finished = cases.filter(({ median }) => median === 1).length;
    return `Here ${finished} of ${cases.length} runs finish${whose && ` for ${whose}`}.`;
  }
  if (check.published) return `Here ${subject} is ${range} the paper's figure.`;
  const found = check.to ? `${range} that for ${describedDivisor(check)}` : range;
  return `Here ${subject} is ${found}, and the claim needs ${boundsOf(check)}${agreementOf(check, cases)}.`;
}
