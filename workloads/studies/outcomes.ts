/** How near a check's cases come to its claim. */

import type { Measured } from "./cases.ts";
import type { Check } from "./format.ts";

/** These go from the worst to the best. A finding has the worst outcome of its checks. */
export const OUTCOMES = [
  "reversed",
  "same direction, other size",
  "not testable here",
  "too close to call",
  "holds",
] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** Even a time whose repeats agree, or that has none, is no surer than this on a shared machine. */
const TIMING_DOUBT = 1.05;
const TIMED = /Ms$|^(latency|throughput|slotRate|slowdown|obliviousness)$/;
/** A ratio that is "at least 0.9" says that one side is no better, and so has a direction too. */
const NEARLY_EVEN = 0.9;

export function isWithin({ atLeast, atMost }: Check, value: number): boolean {
  return value >= (atLeast ?? value) && value <= (atMost ?? value);
}

/** A claim has a direction if it says which of two sides is the greater, or that something happens at all. */
function isReversed({ measure, to, atLeast = 0, atMost }: Check, { median, published }: Measured): boolean {
  if (measure === "finishes" && !to) return true;
  if (published !== undefined)
    return ["slowdown", "obliviousness"].includes(measure) && published > 1 && median * published < 1;
  if (!to) return median === 0;
  return median < atLeast ? atLeast >= NEARLY_EVEN && median < 1 : atMost !== undefined && atMost <= 1 && median > 1;
}

export function outcomeOfCheck(check: Check, cases: Measured[]): Outcome {
  if (cases.length === 0) return "not testable here";
  const [needed, doubt] = [(check.share ?? 1) * cases.length, TIMED.test(check.measure) ? TIMING_DOUBT : 1];
  const ranges = cases.map(({ median, least, most }) => [
    Math.min(least, median / doubt),
    Math.max(most, median * doubt),
  ]);
  const { atLeast = Number.NEGATIVE_INFINITY, atMost = Number.POSITIVE_INFINITY } = check;
  if (ranges.filter(([least, most]) => least >= atLeast && most <= atMost).length >= needed) return "holds";
  if (ranges.filter(([least, most]) => most >= atLeast && least <= atMost).length >= needed) return "too close to call";
  const reversed = cases.filter((each) => !isWithin(check, each.median) && isReversed(check, each));
  return 2 * reversed.length > cases.length ? "reversed" : "same direction, other size";
}
