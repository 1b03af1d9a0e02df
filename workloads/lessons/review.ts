/** Whether a lesson's exercise is worth setting. */

import { type Attempt, isSolved, marksOf } from "./checks.ts";
import type { Lesson, LessonProgram } from "./lesson.ts";

/** Gives a message for the lesson's author, or nothing if its solution passes and its program does not. */
export async function faultOfExercise(
  { program, solution, checks }: Lesson,
  attempt: (program: LessonProgram) => Promise<Attempt>,
): Promise<string | undefined> {
  if (solution) {
    const solved = await attempt(solution);
    const unmet = marksOf(checks, solved).find(({ isMet }) => !isMet);
    const cause = solved.report.diagnostics.find(({ severity }) => severity === "error")?.message;
    if (unmet)
      return `The solution fails the check “${unmet.goal}”. ${cause ?? `It gives: ${unmet.found ?? "nothing"}.`}`;
  }
  if (checks.length > 0 && isSolved(checks, await attempt(program)))
    return "The starting program passes every check already, so there is nothing to do.";
  return undefined;
}
