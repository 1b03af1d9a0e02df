/** Compiles in a worker whenever the program changes. */

import { create } from "zustand";
import { NO_COUNTS, type Summary } from "#dsl";
import type { CompileJob } from "../workers/messages.ts";
import type { Program } from "./draft.ts";
import { coresOf, slowdownOf, useEngines } from "./engines.ts";
import { currentProgram, requestOf, useDraft } from "./program.ts";

const TYPING_PAUSE_MS = 200;

/** The latest summary stays on show until the next one arrives, so `program` can be older than the editor's. */
export const useCompilation = create<{ summary?: Summary; program?: Program }>(() => ({}));

let idleWorker: Worker | undefined;
let busyWorker: Worker | undefined;

function compileNow(): void {
  // A compilation cannot be interrupted, and nobody wants an outdated one.
  busyWorker?.terminate();
  const worker = idleWorker ?? new Worker(new URL("../workers/compile.ts", import.meta.url), { type: "module" });
  [idleWorker, busyWorker] = [undefined, worker];
  const program = currentProgram();
  worker.onmessage = ({ data: summary }: MessageEvent<Summary>) => {
    [idleWorker, busyWorker] = [worker, undefined];
    useCompilation.setState({ summary, program });
  };
  worker.onerror = ({ message = "it could not be loaded" }) => {
    const diagnostics = [{ severity: "error", message: `The compiler failed: ${message}.` } as const];
    useCompilation.setState({
      summary: { status: "invalid", diagnostics, counts: NO_COUNTS, parameters: {} },
      program,
    });
  };
  const target = { runtime: program.runtime, slowdown: slowdownOf(program), cores: coresOf(program) };
  worker.postMessage({ request: requestOf(program), target } satisfies CompileJob);
}

export function compileAsTyped(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let slowdown: number | undefined;
  const soon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(compileNow, TYPING_PAUSE_MS);
    slowdown = slowdownOf(currentProgram());
  };
  useDraft.subscribe(soon);
  useEngines.subscribe(() => slowdownOf(currentProgram()) !== slowdown && soon());
  compileNow();
}
