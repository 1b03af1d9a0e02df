/** Has the keys made while the user reads or types, so that Run finds them ready. */

import { backendOf } from "#dsl";
import { engineState } from "../running/api.ts";
import { prepareInWorker } from "../running/in-browser.ts";
import { analysis, results, runs } from "../stores/index.ts";
import { asChosen } from "./choice.ts";
import { engineSource, slowdownOf } from "./engines.ts";
import { currentProgram } from "./program.ts";
import { isSameProgram, requestOf } from "./programs.ts";

/** Each keystroke can change the parameters, so the keys wait for a pause. */
const PAUSE_MS = 300;
/** Finding the parameters compiles the program again, and a run would have to wait for that. */
const MOST_OPERATIONS = 20_000;

function prepare(): void {
  const [{ summary, program }, { availability, calibrating }] = [analysis.get().compilation, analysis.get().engines];
  if (summary?.status !== "ok" || program?.runtime !== "wasm" || !isSameProgram(program, currentProgram())) return;
  const chosen = asChosen(program);
  const library = backendOf(chosen.backend)?.library;
  const isReady = library && engineState(availability, library, "wasm")?.state === "ready";
  const isQuiet = !calibrating && !runs.get().activity;
  if (!isReady || !isQuiet || summary.counts.nodes + summary.counts.operations > MOST_OPERATIONS) return;
  prepareInWorker({ task: "prepare", request: requestOf(chosen), slowdown: slowdownOf(chosen), ...engineSource() });
}

export function makeKeysAhead(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const soon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(prepare, PAUSE_MS);
  };
  analysis.watch(({ compilation }) => compilation, soon);
  analysis.watch(({ engines }) => `${engines.availability.map(({ runtimes }) => runtimes)}`, soon);
  // Cancelling ends the worker that held the keys.
  results.watch(
    ({ all }) => all,
    (all) => all.at(-1)?.report.status === "cancelled" && soon(),
  );
}
