/** What the user is told, before the run, about the precision that a plan cannot promise. */

import { type Circuit, functionAt, spanOf } from "../../circuit/circuit.ts";
import { toleranceOf } from "../../clear/standards.ts";
import type { Reach } from "../../clear/truth.ts";
import type { Problem, Span } from "../../common/problem.ts";
import { brief } from "../../common/units.ts";
import type { Planned } from "../../families/index.ts";
import { type Call, callsOf, spreadOf } from "../../passes/approximate/calls.ts";
import type { Pinned } from "../../schemas/request.ts";
import type { Front } from "../front.ts";
import { isCovered } from "./reaches.ts";
import type { Sizing } from "./sizing.ts";

/** By print that may miss its precision on the values at hand: the correct bits that it is sure of. */
export type Shortfalls = Map<number, number>;

export function shortfallsOf({ standards, circuit }: Front, sizing: Sizing, { prediction }: Planned): Shortfalls {
  const shortfalls: Shortfalls = new Map();
  circuit.prints.forEach((_, print) => {
    const standard = standards[print];
    const error = (prediction?.printErrors?.[print] ?? 0) + (sizing.approximationErrors?.[print] ?? 0);
    if (error <= toleranceOf(standard) * (1 + 2 ** -20)) return;
    shortfalls.set(print, Math.max(0, Math.floor(Math.log2((standard?.magnitude ?? 0) / error)) || 0));
  });
  return shortfalls;
}

/** A print that depends on a condition inside its gap has a warning at that condition already. */
export function apartFromGaps({ standards }: Front, shortfalls: Shortfalls): Shortfalls {
  return new Map([...shortfalls].filter(([print]) => !standards[print]?.doubt));
}

/** A loop's prints share a place in the source, which gets the message of the worst. */
function worstByPlace(circuit: Circuit, shortfalls: Shortfalls): [print: number, bits: number][] {
  const worstLast = [...shortfalls].sort((a, b) => b[1] - a[1]);
  return [...new Map(worstLast.map((entry) => [circuit.prints[entry[0]].span.start, entry])).values()];
}

export function shortfallWarnings(
  front: Front,
  shortfalls: Shortfalls,
  title: string,
  pinned: Pinned,
  byRanges: boolean,
): Problem[] {
  const { circuit, standards } = front;
  const isPinned = (["scale", "depth", "modulusChain", "ringDegree"] as const).some(
    (name) => pinned[name] !== undefined,
  );
  return worstByPlace(circuit, apartFromGaps(front, shortfalls)).map(([print, bits]) => {
    const standard = standards[print];
    const setting = standard?.isApproximated && pinned.approximation !== undefined ? "approximation" : "precision";
    const less = bits > 0 ? `Ask for no more, with \`--param ${setting}=${bits}\`, or rewrite` : "Rewrite";
    let message = `${title} can promise only ${bits} correct bits in this print, where ${standard?.bits} are asked for. ${less} it so that large values do not cancel and errors do not compound.`;
    if (circuit.meaning.kind !== "real")
      message =
        "This print magnifies the last place of an approximated function, so it will differ from the true answer. Use a type with a longer fraction.";
    else if (byRanges && !isPinned)
      message = `Parameters for the declared ranges promise only ${bits} correct bits in this print. Narrow the ranges.`;
    else if (isPinned)
      message = `The pinned parameters give about ${bits} correct bits in this print, fewer than asked for. It can be run, and should fail. Pin larger parameters, or leave them on automatic.`;
    return { severity: "warning", span: circuit.prints[print].span, message };
  });
}

function nounOf(circuit: Circuit, node: number): string {
  return functionAt(circuit, node) === "reciprocal" ? "divisor" : "argument";
}

/** The divisors and radicands that the declared ranges let come nearer to zero than they are accurate for. */
export function callsNearZero(circuit: Circuit, { reaches }: Sizing): Call[] {
  return callsOf(circuit, reaches, Number.POSITIVE_INFINITY).filter(({ reachesZero }) => reachesZero);
}

export function notesOnZero(front: Front, sizing: Sizing): Problem[] {
  const { circuit } = front;
  const places = new Map(callsNearZero(circuit, sizing).map(({ node }) => [spanOf(circuit, node).start, node]));
  return [...places.values()]
    .filter((node) => sizing.reaches.get(node) !== front.reaches.get(node))
    .map((node) => {
      const { least, most, nearest } = sizing.reaches.get(node) as Reach;
      const [from, to] = (least < 0 ? [least, -nearest] : [nearest, most]).map(brief);
      const message = `As far as its range is known, this ${nounOf(circuit, node)} can come near zero. The parameters keep the result accurate while it is from ${from} to ${to}.`;
      return { severity: "note", span: spanOf(circuit, node), message };
    });
}

export const FROM_VALUES = "The parameters are sized from the values at hand instead, and may not suit others.";

/** Why parameters for the declared ranges will not do. `sizing` is absent if they could not even be approximated on. */
export function warningOnRanges(
  front: Front,
  sizing: Sizing | undefined,
  cause: { shortfalls: Shortfalls } | { span?: Span | undefined; message?: string },
  title: string,
): Problem {
  const [{ circuit }, reaches] = [front, sizing?.reaches ?? new Map<number, Reach>()];
  const warning = (span: Span | undefined, what: string, wayOut: string): Problem => ({
    severity: "warning",
    span,
    message: `${what} ${FROM_VALUES} ${wayOut}`,
  });
  if ("shortfalls" in cause) {
    for (const [node, covered] of reaches) {
      const reach = front.reaches.get(node) as Reach;
      if (isCovered(functionAt(circuit, node) as string, covered, reach)) continue;
      const what = `This ${nounOf(circuit, node)} comes to ${brief(reach.nearest)}, and the declared ranges would cover it only from ${brief(covered.nearest)}.`;
      return warning(spanOf(circuit, node), what, "Declare ranges that are narrower, or that keep it from zero.");
    }
    const [print] = cause.shortfalls.keys();
    const what = `This print, about ${brief(front.standards[print]?.magnitude ?? 0)}, is too small beside what the declared ranges allow.`;
    return warning(circuit.prints[print].span, what, "Narrow the ranges.");
  }
  if (!sizing && cause.message) return warning(cause.span, cause.message, "Narrow the declared ranges.");
  const [widest] = callsOf(circuit, reaches, Number.POSITIVE_INFINITY).sort(
    (a, b) => spreadOf(b.method, b.interval) - spreadOf(a.method, a.interval),
  );
  if (!widest)
    return warning(
      cause.span,
      `${title} cannot make this accurate for all that the declared ranges allow.`,
      "Narrow the ranges.",
    );
  const [from, to] = widest.interval.map(brief);
  const what = `Within the declared ranges this ${nounOf(circuit, widest.node)} goes from ${from} to ${to}, which is more than ${title} can cover here.`;
  return warning(spanOf(circuit, widest.node), what, "Narrow the ranges.");
}
