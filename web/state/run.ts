/** The runs under way. Several go one after another, since each is timed. */

import { create } from "zustand";
import { type Accepted, explain, type Output, optionsSchema, type Phase, type Report, type RunEvent } from "#dsl";
import { blankReport, cancelled, ended, messageOf } from "#runtime";
import { whyNoEngines } from "../features.ts";
import { ServerError } from "../running/api.ts";
import { runInWorker } from "../running/in-browser.ts";
import { browserMachine } from "../running/machine.ts";
import { followRun, submitRun } from "../running/on-server.ts";
import { type JobResults, SHOWN_PRINTS } from "../workers/messages.ts";
import { useAccess } from "./access.ts";
import type { Program } from "./draft.ts";
import { engineSource, slowdownOf } from "./engines.ts";
import { runnableHere } from "./mode.ts";
import { changeProgram, currentProgram, requestOf } from "./program.ts";
import { addOwnResult, clearRole, type Purpose } from "./results.ts";
import { showTab } from "./view.ts";

export interface Activity {
  phase: Phase;
  detail?: string | undefined;
  position?: number | undefined;
  waitMs?: number | undefined;
  done?: number;
  total?: number;
  remainingMs?: number | undefined;
}

/** The first program is the one that is running. */
export interface Batch extends Purpose {
  programs: Program[];
  /** The server may answer with a stored report. */
  reuse: boolean;
  /** Once the server has taken the first. */
  accepted?: Accepted | undefined;
  /** The user knows that it is big for a tab. */
  isConfirmed?: boolean;
  /** Some of it has run already. */
  isContinued?: boolean | undefined;
}

interface RunState {
  /** Both are present while it runs. */
  batch?: Batch;
  activity?: Activity;
  /** The server's stream has broken off, and the page is trying again. */
  isCutOff?: boolean;
  outputs: Output[];
  /** What waits for the user to decide, since it is too big for a tab. */
  heldBack?: { batch: Batch; cause: string } | undefined;
}

export const useRun = create<RunState>(() => ({ outputs: [] }));

export function useIsRunning(): boolean {
  return useRun(({ activity }) => activity !== undefined);
}

let cancellation = new AbortController();

function advanced({ activity, outputs }: RunState, event: RunEvent): Partial<RunState> {
  if (event.type === "phase") return { activity: event };
  if (event.type === "progress" && activity) return { activity: { ...activity, ...event } };
  if (event.type !== "output" || event.index >= SHOWN_PRINTS) return {};
  return { outputs: [...outputs.slice(0, event.index), event.output] };
}

/** For a run that gave no report of its own. */
function reportSoFar({ backend, runtime }: Program): Report {
  const machine = runtime === "wasm" ? browserMachine() : { cpu: "unknown", os: "unknown" };
  return { ...blankReport(backend, { runtime, machine }), outputs: useRun.getState().outputs };
}

async function carryOut(batch: Batch, signal: AbortSignal): Promise<JobResults["run"]> {
  const [program] = batch.programs;
  const request = requestOf(program);
  const { error } = optionsSchema.safeParse(request.options);
  if (error) return ended(reportSoFar(program), "invalid", explain(error).join(" "));
  const onEvent = (event: RunEvent): void =>
    useRun.setState((state) => ({ ...advanced(state, event), isCutOff: false }));
  if (program.runtime === "wasm") {
    const lack = program.backend !== "clear" && whyNoEngines();
    if (lack) return ended(reportSoFar(program), "unsupported", lack);
    const job = { request, slowdown: slowdownOf(program), isConfirmed: batch.isConfirmed ?? false };
    return runInWorker({ task: "run", ...job, ...engineSource() }, { onEvent, signal });
  }
  const accepted = batch.accepted ?? (await submitRun(request, batch.reuse, useAccess.getState().token));
  if (!signal.aborted) useRun.setState({ batch: { ...batch, accepted } });
  return followRun(accepted, onEvent, () => useRun.setState({ isCutOff: true }), signal);
}

export async function runBatch(first: Batch): Promise<void> {
  if (useRun.getState().activity) return;
  cancellation = new AbortController();
  const { signal } = cancellation;
  let [batch, heldBack]: [Batch, RunState["heldBack"]] = [
    { ...first, programs: first.programs.map(runnableHere) },
    undefined,
  ];
  if (batch.role && !batch.isContinued) clearRole(batch.role);
  while (batch.programs.length > 0 && !heldBack) {
    const [program, ...rest] = batch.programs;
    useRun.setState(
      { batch, outputs: [], activity: { phase: program.runtime === "native" ? "queued" : "compile" } },
      true,
    );
    const outcome = await carryOut(batch, signal).catch((error: Error) => error);
    if (signal.aborted) return;
    if (outcome instanceof ServerError && outcome.code === "token_required") {
      useAccess.setState({ demand: { message: outcome.message, retry: () => runBatch(batch) } });
      break;
    }
    if ("heldBack" in outcome) heldBack = { batch, cause: outcome.heldBack };
    else {
      addOwnResult(
        program,
        outcome instanceof Error ? ended(reportSoFar(program), "failed", messageOf(outcome)) : outcome,
        batch,
      );
      batch = { ...batch, programs: rest, accepted: undefined, isContinued: true };
    }
  }
  useRun.setState({ outputs: [], heldBack }, true);
}

export function moveToServer(batch: Batch): Promise<void> {
  changeProgram({ runtime: "native" });
  return runBatch({ ...batch, programs: batch.programs.map((program) => ({ ...program, runtime: "native" })) });
}

export function startRun(): Promise<void> {
  showTab("result");
  return runBatch({ programs: [currentProgram()], reuse: true });
}

/** Never from the server's store. */
export function measureAgain(programs: Program[]): Promise<void> {
  return runBatch({ programs, reuse: false });
}

export function startRunOnServer(): Promise<void> {
  changeProgram({ runtime: "native" });
  return startRun();
}

export function cancelRun(): void {
  const { batch } = useRun.getState();
  if (!batch) return;
  const [program] = batch.programs;
  cancellation.abort();
  addOwnResult(program, cancelled(reportSoFar(program)), batch);
  useRun.setState({ outputs: [] }, true);
}
