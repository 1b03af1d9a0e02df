/** The run under way, or the last one's report. */

import { create } from "zustand";
import { explain, type Output, optionsSchema, type Phase, type Report, type RunEvent } from "#dsl";
import { blankReport, cancelled, ended, messageOf } from "#runtime";
import { runInWorker } from "../running/in-browser.ts";
import { browserMachine } from "../running/machine.ts";
import { runOnServer } from "../running/on-server.ts";
import { SHOWN_PRINTS } from "../workers/messages.ts";
import type { Program } from "./draft.ts";
import { engineSource, slowdownOf } from "./engines.ts";
import { changeProgram, currentProgram, requestOf } from "./program.ts";

export interface Activity {
  phase: Phase;
  detail?: string | undefined;
  done?: number;
  total?: number;
}

interface RunState {
  /** As it was when the run began. */
  program?: Program;
  /** Present while it runs. */
  activity?: Activity;
  outputs: Output[];
  report?: Report;
  /** The report came in a link, and was not measured here. */
  claimed?: boolean;
}

export const useRun = create<RunState>(() => ({ outputs: [] }));

let cancellation = new AbortController();

function advanced({ activity, outputs }: RunState, event: RunEvent): Partial<RunState> {
  if (event.type === "phase") return { activity: event };
  if (event.type === "progress" && activity) return { activity: { ...activity, done: event.done, total: event.total } };
  if (event.type !== "output" || event.index >= SHOWN_PRINTS) return {};
  return { outputs: [...outputs.slice(0, event.index), event.output] };
}

/** For a run that gave no report of its own. */
function reportSoFar({ backend, runtime }: Program): Report {
  const machine = runtime === "wasm" ? browserMachine() : { cpu: "unknown", os: "unknown" };
  return { ...blankReport(backend, { runtime, machine }), outputs: useRun.getState().outputs };
}

async function carryOut(program: Program, signal: AbortSignal): Promise<Report> {
  const request = requestOf(program);
  const { error } = optionsSchema.safeParse(request.options);
  if (error) return ended(reportSoFar(program), "invalid", explain(error).join(" "));
  const onEvent = (event: RunEvent): void => useRun.setState((state) => advanced(state, event));
  if (program.runtime === "native") return runOnServer(request, onEvent, signal);
  return runInWorker({ task: "run", request, slowdown: slowdownOf(program), ...engineSource() }, onEvent, signal);
}

export async function startRun(): Promise<void> {
  if (useRun.getState().activity) return;
  const program = currentProgram();
  cancellation = new AbortController();
  const { signal } = cancellation;
  useRun.setState(
    { program, outputs: [], activity: { phase: program.runtime === "native" ? "queued" : "compile" } },
    true,
  );
  const report = await carryOut(program, signal).catch((error) =>
    ended(reportSoFar(program), "failed", messageOf(error)),
  );
  if (!signal.aborted) useRun.setState({ report, activity: undefined });
}

export function startRunOnServer(): Promise<void> {
  changeProgram({ runtime: "native" });
  return startRun();
}

export function cancelRun(): void {
  const { activity, program } = useRun.getState();
  if (!activity || !program) return;
  cancellation.abort();
  useRun.setState({ report: cancelled(reportSoFar(program)), activity: undefined });
}

export function showClaimed(program: Program, report: Report | undefined): void {
  cancelRun();
  useRun.setState({ program, report, outputs: [], claimed: true }, true);
}
