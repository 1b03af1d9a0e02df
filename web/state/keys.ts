/** Has the keys made while the user reads or types, so that Run finds them ready. */

import { backendOf } from "#dsl";
import { engineState } from "../running/api.ts";
import { prepareInWorker } from "../running/in-browser.ts";
import { useCompilation } from "./compilation.ts";
import { engineSource, slowdownOf, useEngines } from "./engines.ts";
import { currentProgram, isSameProgram, requestOf } from "./program.ts";
import { useResults } from "./results.ts";
import { useRun } from "./run.ts";

/** Each keystroke can change the parameters, so the keys wait for a pause. */
const PAUSE_MS = 300;
/** Finding the parameters compiles the program again, and a run would have to wait for that. */
const MOST_OPERATIONS = 20_000;

function prepare(): void {
  const [{ summary, program }, { availability, calibrating }] = [useCompilation.getState(), useEngines.getState()];
  if (summary?.status !== "ok" || program?.runtime !== "wasm" || !isSameProgram(program, currentProgram())) return;
  const library = backendOf(program.backend)?.library;
  const isReady = library && engineState(availability, library, "wasm")?.state === "ready";
  const isQuiet = !calibrating && !useRun.getState().activity;
  if (!isReady || !isQuiet || summary.counts.nodes + summary.counts.operations > MOST_OPERATIONS) return;
  prepareInWorker({ task: "prepare", request: requestOf(program), slowdown: slowdownOf(program), ...engineSource() });
}

export function makeKeysAhead(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const soon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(prepare, PAUSE_MS);
  };
  const readiness = ({ availability }: ReturnType<typeof useEngines.getState>): string =>
    `${availability.map(({ runtimes }) => runtimes)}`;
  useCompilation.subscribe(soon);
  useEngines.subscribe((now, before) => readiness(now) !== readiness(before) && soon());
  // Cancelling ends the worker that held the keys.
  useResults.subscribe(({ results }) => results.at(-1)?.report.status === "cancelled" && soon());
}
