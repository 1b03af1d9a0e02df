/** The cleartext run of a program on reals: its true outputs, how near a run must come, and what its values warn of. */

import type { Circuit } from "../../circuit/circuit.ts";
import { DEFAULT_GAP_BITS } from "../../circuit/comparisons.ts";
import { doubtsOf } from "../../clear/doubts.ts";
import { largestMagnitude, Ranges } from "../../clear/ranges.ts";
import { standardsOnReals, toleranceOf } from "../../clear/standards.ts";
import { runTruth } from "../../clear/truth.ts";
import type { Problems, Span } from "../../common/problem.ts";
import { restateConditions } from "../../passes/approximate/conditions.ts";
import type { Options } from "../../schemas/request.ts";
import type { Front } from "../front.ts";
import { gapsOf, warnOfGaps } from "./gaps.ts";
import { requireFittingRanges } from "./reaches.ts";
import { workingStandIns } from "./samples.ts";

export type Judged = Omit<Front, "taken" | "constants" | "secrets">;

/** The outputs are those of the program as written. The circuit that is handed on has its conditions restated. */
export function judgedOnReals(written: Circuit, { params: pinned = {}, opt }: Options, problems: Problems): Judged {
  const restated = restateConditions(written, opt !== 0);
  const inputs = written.hasStandIns ? workingStandIns(restated) : written.inputs;
  const [circuit, warned] = [{ ...restated, inputs }, new Set<number>()];
  const truth = runTruth({ ...written, inputs }, (span: Span, message: string) => {
    if (!warned.has(span.start)) problems.warn(span, message);
    warned.add(span.start);
  });
  const { reaches } = restated === written ? truth : runTruth(circuit);
  requireFittingRanges(circuit, reaches.keys());
  const [standards, gaps] = [
    standardsOnReals(written, truth, pinned),
    gapsOf(circuit, reaches, pinned.gap ?? DEFAULT_GAP_BITS),
  ];
  const judged = { circuit, ranges: new Ranges(circuit), expected: truth.outputs, standards, reaches };
  if (gaps.stated.size === 0) return judged;
  const doubts = doubtsOf(circuit, gaps.stated);
  warnOfGaps(circuit, gaps, doubts, problems);
  doubts.prints.forEach((slots, print) => {
    const [standard, slack] = [standards[print], largestMagnitude(slots.map((slot) => slot.slack))];
    if (slack > 0 && Number.isFinite(slack)) standard.unit = toleranceOf(standard) + slack;
    const doubt = largestMagnitude(slots.map((slot) => slot.doubt));
    if (doubt > 0) standard.doubt = doubt;
  });
  return { ...judged, gaps };
}
