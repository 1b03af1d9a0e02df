/** The study that is open, and its run. */

import type { Runtime } from "#dsl";
import { messageOf } from "#runtime";
import {
  type Bench,
  MOST_STUDY_BYTES,
  noResults,
  placeOf,
  type Results,
  readStudyFile,
  runStudy,
  STUDY_TOO_LARGE,
  type Study,
  type StudySize,
} from "#studies";
import { ServerError } from "../running/api.ts";
import { ownedStore, type Readable } from "./owned.ts";
import type { Settings } from "./settings.ts";

interface StudiesState {
  study?: Study | undefined;
  size: StudySize;
  /** These were measured from this browser. */
  results?: Results | undefined;
  /** These came from files. */
  brought: Results[];
  activity?: { place: string; done: number; total: number } | undefined;
  fault?: string | undefined;
}

interface Surroundings extends Pick<Settings, "demandToken"> {
  benchFor(signal: AbortSignal): Pick<Bench, "run" | "sameParametersFor" | "signal">;
  machineOf(runtime: Runtime): { cpu: string; os: string };
  storedResults(study: Study, size: StudySize): Results | undefined;
  storeResults(study: Study, results: Results): void;
}

export interface Studies extends Readable<StudiesState> {
  open(study: Study | undefined, size?: StudySize): void;
  /** A study opens. Results are set beside those on show, or open their own study. */
  load(file: File): Promise<void>;
  /** Unless `again`, it carries on from its stored results. */
  start(again?: boolean): Promise<void>;
  stop(): void;
}

export function createStudies({
  benchFor,
  machineOf,
  storedResults,
  storeResults,
  demandToken,
}: Surroundings): Studies {
  const [studies, set] = ownedStore<StudiesState>({ size: "small", brought: [] });
  let stopping = new AbortController();

  function stop(): void {
    stopping.abort();
    set({ activity: undefined });
  }

  function open(study: Study | undefined, size = studies.get().size): void {
    stop();
    const { study: earlier, brought } = studies.get();
    const results = study && storedResults(study, size);
    set({ study, size, results, brought: study === earlier ? brought : [], fault: undefined });
  }

  async function start(again = false): Promise<void> {
    const { study, size, results: stored } = studies.get();
    if (!study) return;
    stopping = new AbortController();
    const [{ signal }, runtime] = [stopping, size === "small" ? "wasm" : "native"] as const;
    const results = (!again && stored) || noResults(study, size, runtime, machineOf(runtime));
    set({ results, fault: undefined, activity: { place: "", done: 0, total: 1 } });
    try {
      await runStudy(results, {
        ...benchFor(signal),
        onStart: (point, done, total) => set({ activity: { place: placeOf(point), done, total } }),
        onResults(latest) {
          storeResults(study, latest);
          set({ results: latest });
        },
      });
    } catch (error) {
      if (error instanceof ServerError && error.code === "token_required")
        demandToken({ message: error.message, retry: start });
      else if (!signal.aborted) set({ fault: `${messageOf(error)} The study can carry on from here.` });
    }
    if (!signal.aborted) set({ activity: undefined });
  }

  async function load(file: File): Promise<void> {
    try {
      if (file.size > MOST_STUDY_BYTES) throw new Error(STUDY_TOO_LARGE);
      const { study, results } = readStudyFile(await file.text());
      if (!results || studies.get().study?.id !== study.id) open(study);
      if (results) set({ brought: [...studies.get().brought, results], fault: undefined });
    } catch (error) {
      set({ fault: `${file.name}: ${messageOf(error)}` });
    }
  }

  return { ...studies, open, load, start, stop };
}
