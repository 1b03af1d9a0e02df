import type { ReactElement } from "react";
import type { Lesson } from "#workloads";
import { useLesson, useMarks } from "../../state/lesson.ts";

function Status({ lesson }: { lesson: Lesson }): ReactElement | null {
  const marks = useMarks(lesson);
  const unmet = marks.find(({ isMet }) => !isMet);
  if (lesson.checks.length === 0 || (unmet && unmet.isMet === undefined)) return null;
  return (
    <section className="card" aria-label="Exercise">
      {unmet ? (
        <p>
          <strong className="outdated">Not solved yet.</strong> {unmet.goal}
          {unmet.found && <span className="quiet"> (yours: {unmet.found})</span>}
        </p>
      ) : (
        <strong className="right">✓ That solves the exercise.</strong>
      )}
    </section>
  );
}

/** The lesson's own list of checks can be out of view, so the first that fails is repeated under the result. */
export function ExerciseStatus(): ReactElement | null {
  const lesson = useLesson();
  return lesson ? <Status lesson={lesson} /> : null;
}
