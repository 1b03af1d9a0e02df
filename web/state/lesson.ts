/** The lesson that is open, and how far its exercise has got. */

import { useMemo } from "react";
import { messageOf } from "#runtime";
import { type Attempt, inputsToTry, type Lesson, type LessonProgram, marksOf, readLesson } from "#workloads";
import { LatestWorker } from "../running/latest-worker.ts";
import { analysis, documents, results, settings, ui } from "../stores/index.ts";
import { programOf, requestOf } from "./programs.ts";

/** Gives the lesson, or the message for its author. */
export function lessonIn(file: string): Lesson | string {
  try {
    return readLesson(file);
  } catch (error) {
    return messageOf(error);
  }
}

function openLessonOf(file: string | undefined): Lesson | undefined {
  const lesson = file === undefined ? "" : lessonIn(file);
  return typeof lesson === "string" ? undefined : lesson;
}

export function useLesson(): Lesson | undefined {
  const file = documents.use(({ draft }) => draft.lesson);
  return useMemo(() => openLessonOf(file), [file]);
}

export function showInLesson(program: LessonProgram): void {
  documents.open(programOf(program, "wasm"), { lesson: documents.get().draft.lesson });
}

/** Throws a message if the file is no lesson. */
export function openLesson(file: string): void {
  const { program, view } = readLesson(file);
  documents.open(programOf(program, "wasm"), { lesson: file });
  results.restore([]);
  ui.choose({ tab: view });
}

const worker = new LatestWorker<"try">();

function mark(): void {
  const lesson = openLessonOf(documents.get().draft.lesson);
  const result = results.get().all.findLast(({ origin, role }) => origin === "here" && !role);
  if (!lesson || !result || result.report === analysis.get().attempt.attempt?.report) return;
  const [{ report, program }, inputs] = [result, inputsToTry(lesson.checks)];
  const record = (tried: Attempt["tried"]): void => {
    const [attempt, { done }] = [{ report, tried }, settings.get().preferences];
    analysis.replace({ attempt: { attempt, program } });
    if (marksOf(lesson.checks, attempt).every(({ isMet }) => isMet))
      settings.prefer({ done: [...new Set([...done, lesson.title])] });
  };
  worker.ask({ task: "try", request: requestOf(program), inputs }, record, (cause) =>
    record(new Map(inputs.map((each) => [each, cause]))),
  );
}

export function markAttempts(): void {
  results.watch(({ all }) => all, mark);
  documents.watch(
    ({ draft }) => draft.lesson,
    () => {
      worker.cancel();
      analysis.replace({ attempt: {} });
    },
  );
  mark();
}
