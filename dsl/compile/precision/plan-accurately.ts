/** Plans a program so that its prints are as near to the truth as was asked, or else says where they will not be. */

import type { EncryptedBackend } from "../../backends/backends.ts";
import { hasDeclaredRanges } from "../../circuit/circuit.ts";
import { FUNCTIONS } from "../../circuit/functions.ts";
import { doubtsOf } from "../../clear/doubts.ts";
import { toleranceOf } from "../../clear/standards.ts";
import type { Lines } from "../../common/lines.ts";
import { type Problem, Problems, Refusal } from "../../common/problem.ts";
import type { Planned } from "../../families/index.ts";
import { type Plan, ringOf } from "../../plan/plan.ts";
import { type Front, prepared } from "../front.ts";
import { type Planning, planFor } from "../planning.ts";
import {
  apartFromGaps,
  callsNearZero,
  FROM_VALUES,
  notesOnZero,
  type Shortfalls,
  shortfallsOf,
  shortfallWarnings,
  warningOnRanges,
} from "./shortfalls.ts";
import { type Sizing, sizeByRanges, sizeByValues, sizeOnFixed } from "./sizing.ts";

export interface Accurate extends Planned, Pick<Sizing, "approximationErrors"> {
  shortfalls: Shortfalls;
  /** The declared ranges let some divisor come nearer to zero than the plan is accurate for. */
  dividesNearZero: boolean;
}

export interface Request extends Omit<Planning, "circuit" | "ranges" | "goal"> {
  front: Front;
  lines: Lines;
  backend: EncryptedBackend;
  /** Whether a refusal names the backends that can run the program. */
  suggests: boolean | undefined;
  fitsInMemory(plan: Plan): boolean;
}

/** Tells each real print of the plan what its error stays within, so that a client can round it without the truth. */
function withErrors({ front }: Request, { leastErrors }: Sizing, { plan, prediction }: Planned): Plan {
  const outputs = plan.outputs.map((output, print) => {
    const [standard, noise] = [front.standards[print], prediction?.printErrors?.[print]];
    if ("known" in output || !standard || noise === undefined) return output;
    if (standard.isInteger)
      return { ...output, isInteger: true as const, error: Math.max(toleranceOf(standard), noise) };
    return leastErrors
      ? { ...output, error: 4 * leastErrors[print], relativeError: 2 ** -standard.bits }
      : { ...output, error: noise };
  });
  return { ...plan, outputs };
}

function planSized(request: Request, sizing: Sizing, problems: Problems, suggests: boolean | undefined): Accurate {
  const { front, lines, backend, options, inspects } = request;
  const planning = {
    ...request,
    ...prepared(front, sizing.circuit, lines, options.opt !== 0, inspects),
    goal: sizing.goal,
  };
  const planned = planFor(planning, backend, problems, suggests);
  return {
    ...planned,
    plan: withErrors(request, sizing, planned),
    approximationErrors: sizing.approximationErrors,
    readsValues: Boolean(sizing.readsValues || planned.readsValues),
    shortfalls: shortfallsOf(front, sizing, planned),
    dividesNearZero: false,
  };
}

function onSmallerRing(request: Request, sizing: Sizing, problems: Problems, suggests: boolean | undefined): Accurate {
  // A room's plans must agree, and each of its participants pays for a larger modulus.
  if (request.sharing) return planSized(request, sizing.leaner ?? sizing, problems, suggests);
  const full = planSized(request, sizing, problems, suggests);
  if (!sizing.leaner || full.prediction?.fault || request.options.params?.ringDegree) return full;
  const lean = planSized(request, sizing.leaner, new Problems(), false);
  const degreeOf = ({ plan }: Accurate): number => ringOf(plan.header).ringDegree;
  return degreeOf(lean) < degreeOf(full) && !lean.prediction?.fault ? lean : full;
}

/** Loose ranges make wide gaps. This gives a warning if the values at hand would settle every condition by themselves. */
function warningOnGaps({ circuit, gaps, standards }: Front): Problem | undefined {
  const unsure = standards.findIndex((standard) => standard?.doubt);
  if (
    !gaps ||
    unsure < 0 ||
    doubtsOf(circuit, gaps.atHand).prints.some((slots) => slots.some(({ doubt }) => doubt > 0))
  )
    return undefined;
  const message = `Within the declared ranges, this print depends on a comparison that is unsure. ${FROM_VALUES}`;
  return { severity: "warning", span: circuit.prints[unsure].span, message };
}

/** The plan, or the warning that says why the declared ranges cannot size it. */
function planForRanges(request: Request, problems: Problems): Accurate | Problem {
  const { front, backend, limits, isReused } = request;
  const [own, unsure] = [new Problems(), isReused ? undefined : warningOnGaps(front)];
  if (unsure) return unsure;
  let sizing: Sizing | undefined;
  try {
    sizing = sizeByRanges(front, limits);
    const planned = onSmallerRing(request, sizing, own, isReused && request.suggests);
    const [{ prediction, plan }, shortfalls] = [planned, apartFromGaps(front, planned.shortfalls)];
    if (!isReused && (prediction?.fault || !request.fitsInMemory(plan))) {
      const { fault } = prediction ?? {};
      const span = fault?.kind === "precision" ? front.circuit.prints[fault.print].span : front.circuit.encryptedAt;
      return warningOnRanges(front, sizing, { span }, backend.title);
    }
    if (!isReused && shortfalls.size > 0) return warningOnRanges(front, sizing, { shortfalls }, backend.title);
    for (const { span, message, severity } of [...own.list, ...notesOnZero(front, sizing)])
      problems.warn(span, message, severity as "note");
    return {
      ...planned,
      dividesNearZero: callsNearZero(front.circuit, sizing).some(({ method }) => !FUNCTIONS[method]?.takesZero),
    };
  } catch (error) {
    if (!(error instanceof Refusal) || isReused) throw error;
    return warningOnRanges(front, sizing, error, backend.title);
  }
}

function planOnReals(request: Request, problems: Problems): Accurate {
  const { front, backend, limits, suggests } = request;
  const ranged =
    backend.scheme === "ckks" && hasDeclaredRanges(front.circuit) ? planForRanges(request, problems) : undefined;
  if (ranged && "plan" in ranged) return ranged;
  const planned = planSized(request, sizeByValues(front, limits), problems, suggests);
  if (!ranged) return planned;
  // If the values fare no better than the ranges did, the ranges are not what is wrong.
  if (!planned.prediction?.fault) problems.warn(ranged.span, ranged.message);
  return { ...planned, readsValues: true };
}

export function planAccurately(request: Request, problems: Problems): Accurate {
  const { front, backend, options, limits, isReused, suggests } = request;
  const pinned = options.params ?? {};
  const planned =
    front.circuit.meaning.kind === "real"
      ? planOnReals(request, problems)
      : planSized(request, sizeOnFixed(front, pinned.approximation, !isReused, limits), problems, suggests);
  if (planned.prediction?.fault?.kind === "overflow") return planned;
  const byRanges = isReused && hasDeclaredRanges(front.circuit) && !planned.prediction?.fault;
  for (const { span, message } of shortfallWarnings(front, planned.shortfalls, backend.title, pinned, byRanges))
    problems.warn(span, message);
  return planned;
}
