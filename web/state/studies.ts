/** The study that is open, and its run. */

import { create } from "zustand";
import { messageOf } from "#runtime";
import {
  MOST_STUDY_BYTES,
  noResults,
  placeOf,
  type Results,
  readStudyFile,
  runStudy,
  STUDY_FORMATS,
  STUDY_TOO_LARGE,
  type Study,
  type StudySize,
} from "#studies";
import { ServerError } from "../running/api.ts";
import { browserMachine } from "../running/machine.ts";
import { pageBench } from "../running/study-bench.ts";
import { useAccess } from "./access.ts";
import { chooseFile, download } from "./download.ts";
import { storedResults, storeResults } from "./study-store.ts";

interface StudyView {
  study?: Study | undefined;
  size: StudySize;
  /** This browser's. */
  results?: Results | undefined;
  /** From files. */
  brought: Results[];
  activity?: { place: string; done: number; total: number } | undefined;
  fault?: string | undefined;
}

export const useStudy = create<StudyView>(() => ({ size: "small", brought: [] }));

let stopping = new AbortController();

export function stopStudy(): void {
  stopping.abort();
  useStudy.setState({ activity: undefined });
}

export function openStudy(study: Study | undefined, size = useStudy.getState().size): void {
  stopStudy();
  const { study: earlier, brought } = useStudy.getState();
  const results = study && storedResults(study, size);
  useStudy.setState({ study, size, results, brought: study === earlier ? brought : [] }, true);
}

/** Unless `again`, it carries on from its stored results. */
export async function startStudy(again = false): Promise<void> {
  const { study, size, results: stored } = useStudy.getState();
  if (!study) return;
  stopping = new AbortController();
  const { signal } = stopping;
  const [runtime, machine] =
    size === "small" ? ["wasm" as const, browserMachine()] : ["native" as const, { cpu: "the server", os: "unknown" }];
  const results = (!again && stored) || noResults(study, size, runtime, machine);
  useStudy.setState({ results, fault: undefined, activity: { place: "", done: 0, total: 1 } });
  try {
    await runStudy(results, {
      ...pageBench(signal),
      onStart: (point, done, total) => useStudy.setState({ activity: { place: placeOf(point), done, total } }),
      onResults(latest) {
        storeResults(study, latest);
        useStudy.setState({ results: latest });
      },
    });
  } catch (error) {
    if (error instanceof ServerError && error.code === "token_required")
      useAccess.setState({ demand: { message: error.message, retry: startStudy } });
    else if (!signal.aborted) useStudy.setState({ fault: `${messageOf(error)} The study can carry on from here.` });
  }
  if (!signal.aborted) useStudy.setState({ activity: undefined });
}

/** A study opens. Results are set beside those on show, or open their own study. */
async function loadStudyFile(file: File): Promise<void> {
  try {
    if (file.size > MOST_STUDY_BYTES) throw new Error(STUDY_TOO_LARGE);
    const { study, results } = readStudyFile(await file.text());
    if (!results || useStudy.getState().study?.id !== study.id) openStudy(study);
    if (results) useStudy.setState(({ brought }) => ({ brought: [...brought, results], fault: undefined }));
  } catch (error) {
    useStudy.setState({ fault: `${file.name}: ${messageOf(error)}` });
  }
}

export function chooseStudyFile(): void {
  chooseFile(".json", loadStudyFile);
}

export function exportStudy(all: Results[], format: keyof typeof STUDY_FORMATS): void {
  const [{ extension, write }, [{ definition, size }]] = [STUDY_FORMATS[format], all];
  download(`${definition.id}-${size}.${extension}`, `${write(all)}\n`);
}
