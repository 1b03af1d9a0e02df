/** The ways in which the page starts a run. */

import type { Program, Purpose } from "../storage/records.ts";
import { documents, results, runs, ui } from "../stores/index.ts";
import type { Batch } from "../stores/runs.ts";
import { currentProgram } from "./program.ts";

export function useIsRunning(): boolean {
  return runs.use(({ activity }) => activity !== undefined);
}

/** It is false while a run of another document goes on. */
export function useIsRunningHere(): boolean {
  const [batch, documentId] = [runs.use((run) => run.batch), results.use((state) => state.documentId)];
  return batch !== undefined && results.successorOf(batch.documentId) === documentId;
}

export function runPrograms(programs: Program[], how: Purpose & { reuse: boolean }): Promise<void> {
  documents.save();
  return runs.start({ ...how, programs, documentId: documents.get().current.id });
}

export function moveToServer(batch: Batch): Promise<void> {
  documents.change({ runtime: "native" });
  return runs.start({ ...batch, programs: batch.programs.map((program) => ({ ...program, runtime: "native" })) });
}

/** Where the editor or the lesson lies above the views, it makes way for the answer. The widths are the style sheets'. */
export function showResultView(): void {
  const isStacked = matchMedia(`(max-width: ${documents.get().current.lesson ? 1180 : 700}px)`).matches;
  ui.choose({ tab: "result", ...(isStacked && { isWide: true }) });
  document.querySelector(".result-panel")?.scrollTo(0, 0);
  scrollTo(0, 0);
}

export function startRun(): Promise<void> {
  showResultView();
  return runPrograms([currentProgram()], { reuse: true });
}

/** These runs never come from the server's store. */
export function measureAgain(programs: Program[]): Promise<void> {
  return runPrograms(programs, { reuse: false });
}

export function startRunOnServer(): Promise<void> {
  documents.change({ runtime: "native" });
  return startRun();
}
