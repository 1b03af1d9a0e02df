import type { RunEvent } from "#dsl";
import { engineNameOf, engineTitleOf } from "../running/engine-names.ts";
import { canRun, type RunnerFacts } from "../running/runner.ts";
import type { Entry } from "./entry.ts";
import { bestEngine } from "./runner-pool.ts";

type Place = Extract<RunEvent, { type: "phase" }>;

function reasonToWait(run: Entry, runners: RunnerFacts[]): string {
  const name = engineNameOf(run);
  if (!name || runners.length === 0) return "No worker is connected yet";
  const { state, detail } = bestEngine(runners, name);
  return (state === "building" && detail) || `No worker has ${engineTitleOf(name)} yet`;
}

/** Plays the queue forward by the estimates, to give each run in `line` its place and its wait. */
export function placesOf(line: Entry[], underWay: Entry[], runners: RunnerFacts[], now: number): Place[] {
  const busy = runners.map((runner) => {
    const run = underWay.find((each) => each.runner === runner.id);
    return { runner, ms: run ? Math.max(0, (run.endsAt ?? now + run.costMs) - now) : 0 };
  });
  let position = 0;
  return line.map((run): Place => {
    const [first] = busy.filter(({ runner }) => canRun(runner, run)).sort((a, b) => a.ms - b.ms);
    if (!first) return { type: "phase", phase: "queued", detail: reasonToWait(run, runners) };
    const waitMs = Math.round(first.ms);
    first.ms += run.costMs;
    return { type: "phase", phase: "queued", position: ++position, waitMs };
  });
}
