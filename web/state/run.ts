/** The ways in which the page starts a run. */

import { documents, runs, ui } from "../stores/index.ts";
import type { Batch } from "../stores/runs.ts";
import type { Program } from "./draft.ts";
import { currentProgram } from "./program.ts";

export function useIsRunning(): boolean {
  return runs.use(({ activity }) => activity !== undefined);
}

export function moveToServer(batch: Batch): Promise<void> {
  documents.change({ runtime: "native" });
  return runs.start({ ...batch, programs: batch.programs.map((program) => ({ ...program, runtime: "native" })) });
}

export function startRun(): Promise<void> {
  ui.choose({ tab: "result" });
  return runs.start({ programs: [currentProgram()], reuse: true });
}

/** These runs never come from the server's store. */
export function measureAgain(programs: Program[]): Promise<void> {
  return runs.start({ programs, reuse: false });
}

export function startRunOnServer(): Promise<void> {
  documents.change({ runtime: "native" });
  return startRun();
}
