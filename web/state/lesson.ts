/** The lesson that is open, and how far its exercise has got. */

import { useMemo } from "react";
import { create } from "zustand";
import { messageOf } from "#runtime";
import { type Attempt, inputsToTry, type Lesson, type LessonProgram, marksOf, readLesson } from "#workloads";
import { LatestWorker } from "../running/latest-worker.ts";
import type { Program } from "./draft.ts";
import { prefer, usePreferences } from "./preferences.ts";
import { openProgram, programOf, requestOf, useDraft } from "./program.ts";
import { useResults } from "./results.ts";
import { showTab } from "./view.ts";

/** Or the message for its author. */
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
  const file = useDraft((draft) => draft.lesson);
  return useMemo(() => openLessonOf(file), [file]);
}

/** The student's latest run, and its program. */
export const useAttempt = create<{ attempt?: Attempt; program?: Program }>(() => ({}));

export function showInLesson(program: LessonProgram): void {
  openProgram(programOf(program, "wasm"), { lesson: useDraft.getState().lesson });
}

/** Throws a message if the file is no lesson. */
export function openLesson(file: string): void {
  const { program, view } = readLesson(file);
  openProgram(programOf(program, "wasm"), { lesson: file });
  useResults.setState({ results: [], shown: undefined });
  showTab(view);
}

export function closeLesson(): void {
  useDraft.setState({ lesson: undefined });
}

const worker = new LatestWorker<"try">();

function mark(): void {
  const lesson = openLessonOf(useDraft.getState().lesson);
  const result = useResults.getState().results.findLast(({ origin, role }) => origin === "here" && !role);
  if (!lesson || !result || result.report === useAttempt.getState().attempt?.report) return;
  const [{ report, program }, inputs] = [result, inputsToTry(lesson.checks)];
  const record = (tried: Attempt["tried"]): void => {
    const [attempt, { done }] = [{ report, tried }, usePreferences.getState()];
    useAttempt.setState({ attempt, program });
    if (marksOf(lesson.checks, attempt).every(({ isMet }) => isMet))
      prefer({ done: [...new Set([...done, lesson.title])] });
  };
  worker.ask({ task: "try", request: requestOf(program), inputs }, record, (cause) =>
    record(new Map(inputs.map((each) => [each, cause]))),
  );
}

export function markAttempts(): void {
  useResults.subscribe(mark);
  useDraft.subscribe((now, before) => {
    if (now.lesson === before.lesson) return;
    worker.cancel();
    useAttempt.setState({}, true);
  });
  mark();
}
