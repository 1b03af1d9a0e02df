/** The lesson writer runs a lesson's solution and its program for real before it approves them. */

import { useEffect, useState } from "react";
import { messageOf } from "#runtime";
import { type Attempt, faultOfExercise, type Lesson, type LessonProgram } from "#workloads";
import { runInWorker } from "../running/in-browser.ts";
import { LatestWorker } from "../running/latest-worker.ts";
import { engineSource } from "./engines.ts";
import { lessonIn } from "./lesson.ts";

export type Review = { state: "checking" | "faulty" | "ready"; message: string };

const TYPING_PAUSE_MS = 600;
const CHECKING: Review = { state: "checking", message: "Running the solution and the starting program…" };

const worker = new LatestWorker<"try">();

async function attemptOf(request: LessonProgram, lesson: Lesson, signal: AbortSignal): Promise<Attempt> {
  const job = { task: "run", request, slowdown: undefined, isConfirmed: false, ...engineSource() } as const;
  const report = await runInWorker(job, { signal });
  if ("heldBack" in report) throw new Error(`The lesson is too big for a student's tab. ${report.heldBack}`);
  return new Promise((resolve, reject) =>
    worker.ask({ task: "try", request, lesson }, (findings) => resolve({ report, ...findings }), reject),
  );
}

async function reviewOf(lesson: Lesson, signal: AbortSignal): Promise<Review> {
  const fault = await faultOfExercise(lesson, (program) => attemptOf(program, lesson, signal)).catch(messageOf);
  if (fault) return { state: "faulty", message: fault };
  const proof = lesson.solution
    ? "Its solution passes."
    : "It has no solution, so nothing shows that it can be solved.";
  return { state: "ready", message: `“${lesson.title}” is ready. ${proof}` };
}

export function useReview(file: string): Review {
  const [[reviewed, review], setReview] = useState<[string | undefined, Review]>([undefined, CHECKING]);
  useEffect(() => {
    const [lesson, outdated] = [lessonIn(file), new AbortController()];
    if (typeof lesson === "string") return setReview([file, { state: "faulty", message: lesson }]);
    const timer = setTimeout(async () => {
      const found = await reviewOf(lesson, outdated.signal);
      if (!outdated.signal.aborted) setReview([file, found]);
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [file]);
  return reviewed === file ? review : CHECKING;
}
