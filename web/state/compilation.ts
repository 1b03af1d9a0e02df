/** Compiles in a worker whenever the program changes. */

import { create } from "zustand";
import { type Names, NO_COUNTS, type Summary } from "#dsl";
import { LatestWorker } from "../running/latest-worker.ts";
import type { Analysis, CompileJob } from "../workers/questions.ts";
import type { Program } from "./draft.ts";
import { coresOf, slowdownOf, useEngines } from "./engines.ts";
import { currentProgram, requestOf, useDraft } from "./program.ts";

const TYPING_PAUSE_MS = 200;

/** The latest analysis stays on show until the next one arrives, so `program` can be older than the editor's. */
export const useCompilation = create<Partial<Analysis> & { program?: Program }>(() => ({}));

/** The offsets are into `source`. */
export const useNames = create<{ source: string; names: Names }>(() => ({
  source: "",
  names: { declared: [], mentions: [] },
}));

export function jobOf(program: Program): CompileJob {
  const target = { runtime: program.runtime, slowdown: slowdownOf(program), cores: coresOf(program) };
  return { request: requestOf(program), target };
}

const worker = new LatestWorker<"analyse">();

function compileNow(): void {
  const program = currentProgram();
  const failure = (message: string): Summary => ({
    status: "invalid",
    diagnostics: [{ severity: "error", message }],
    counts: NO_COUNTS,
    parameters: {},
  });
  worker.ask(
    { task: "analyse", ...jobOf(program) },
    (part) =>
      "names" in part
        ? useNames.setState({ ...part, source: program.source })
        : useCompilation.setState({ ...part, program }, true),
    (cause) => useCompilation.setState({ summary: failure(cause), program }, true),
  );
}

export function compileAsTyped(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const machineOf = (): string => `${slowdownOf(currentProgram())} ${coresOf(currentProgram())}`;
  let machine = machineOf();
  const soon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(compileNow, TYPING_PAUSE_MS);
    machine = machineOf();
  };
  useDraft.subscribe((now, before) => now.program !== before.program && soon());
  useEngines.subscribe(() => machineOf() !== machine && soon());
  compileNow();
}
