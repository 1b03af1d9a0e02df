/** The ways in which the page starts a run. */

import type { Program, Purpose } from "../storage/records.ts";
import { documents, results, runs, ui } from "../stores/index.ts";
import type { Batch } from "../stores/runs.ts";
import { runnableHere } from "./mode.ts";
import { hasSecrets, isOnServer, movedTo, PLACES } from "./places.ts";
import { currentProgram, useProgram } from "./program.ts";
import { isSameTask } from "./programs.ts";

export function useIsRunning(): boolean {
  return runs.use(({ activity }) => activity !== undefined);
}

/** It is false while a run of another document goes on. */
export function useIsRunningHere(): boolean {
  const [batch, documentId] = [runs.use((run) => run.batch), results.use((state) => state.documentId)];
  return batch !== undefined && results.successorOf(batch.documentId) === documentId;
}

export function useHasSecrets(): boolean {
  return hasSecrets(
    useProgram(),
    results.use(({ all }) => all),
  );
}

/** The user has let the server see these versions of a private document. */
const revealed: Program[] = [];

/** Every run that the user asks for comes through here, so none shows the server a secret without a question first. */
async function startUnlessRevealing(batch: Batch): Promise<void> {
  const program = currentProgram();
  const isAllowed = (each: Program): boolean => !program.isPrivate && revealed.some((known) => isSameTask(known, each));
  const reveals = batch.programs.some((each) => isOnServer(runnableHere(each)) && !isAllowed(each));
  if (reveals && hasSecrets(program, results.get().all) && !runs.get().activity) ui.choose({ revealing: batch });
  else await runs.start(batch);
}

export function runRevealing(batch: Batch): Promise<void> {
  ui.choose({ revealing: undefined });
  revealed.push(...batch.programs);
  return runs.start(batch);
}

export function runPrivatelyInstead(batch: Batch): Promise<void> {
  ui.choose({ revealing: undefined });
  documents.change(PLACES.private);
  const programs = batch.programs.map((each) => (isOnServer(each) ? movedTo("private", each) : each));
  return runs.start({ ...batch, programs });
}

export function runPrograms(programs: Program[], how: Purpose & { reuse: boolean }): Promise<void> {
  documents.save();
  return startUnlessRevealing({ ...how, programs, documentId: documents.get().current.id });
}

export function moveToServer(batch: Batch): Promise<void> {
  runs.dropHeldBack();
  if (!currentProgram().isPrivate) documents.change(PLACES.server);
  return startUnlessRevealing({ ...batch, programs: batch.programs.map((program) => movedTo("server", program)) });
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
