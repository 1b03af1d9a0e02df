import type { Report } from "../schemas/report.ts";
import { countFacts, type Fact, parameterFacts } from "./facts.ts";

export interface PlanChange {
  /** It is undefined if either report has no plan. */
  changed: boolean | undefined;
  /** Such as "Ring degree: 8192 → 4096". */
  differences: string[];
}

function planFacts({ parameters, counts }: Report): Map<Fact[0], Fact[1]> {
  return new Map([...parameterFacts(parameters), ...countFacts(counts)]);
}

/** Whether two runs of one request did the same work, so that their times can be compared. */
export function planChange(before: Report, after: Report): PlanChange {
  const [old, now] = [before.environment.planHash, after.environment.planHash];
  if (!old || !now) return { changed: undefined, differences: [] };
  if (old === now) return { changed: false, differences: [] };
  const [was, is] = [planFacts(before), planFacts(after)];
  const differences = [...new Set([...was.keys(), ...is.keys()])]
    .filter((label) => was.get(label) !== is.get(label))
    .map((label) => `${label}: ${was.get(label) ?? "none"} → ${is.get(label) ?? "none"}`);
  return { changed: true, differences };
}

export function planChangeText({ changed, differences }: PlanChange): string {
  if (changed === undefined) return "There are not two plans to compare.";
  if (!changed) return "The plan is unchanged.";
  return `The plan has changed${differences.length > 0 ? `. ${differences.join("; ")}` : ", in its order or its constants"}.`;
}
