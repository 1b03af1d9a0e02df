import type { ReactElement } from "react";
import Markdown, { type Components } from "react-markdown";
import { LESSONS, type Lesson, type Mark } from "#workloads";
import { openLesson, placeInCourse, progressKeyOf, showSolution, startLesson, useMarks } from "../../state/lesson.ts";
import { documents, settings } from "../../stores/index.ts";
import { Scrolling } from "../Scrolling.tsx";

/** A lesson can come from anyone: its HTML stays text, and it loads nothing. */
const COMPONENTS: Components = {
  h1: "h3",
  h2: "h3",
  img: ({ alt }) => alt,
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  ),
};

function MarkView({ mark: { goal, isMet, found } }: { mark: Mark }): ReactElement {
  const [sign, word, tone] =
    isMet === undefined ? ["○", "To do", "quiet"] : isMet ? ["✓", "Done", "right"] : ["✗", "Not yet", "wrong"];
  return (
    <li>
      <span className={tone} role="img" aria-label={word}>
        {sign}
      </span>
      <span>
        {goal}
        {isMet === false && found && <small className="quiet">Yours: {found}</small>}
      </span>
    </li>
  );
}

function Exercise({ lesson }: { lesson: Lesson }): ReactElement {
  const [{ checks, solution }, marks, place] = [lesson, useMarks(lesson), placeInCourse(lesson)];
  const [isDone, next] = [marks.every(({ isMet }) => isMet), place < 0 ? undefined : LESSONS[place + 1]];
  const wasDone = settings.use(({ preferences }) => preferences.done).includes(progressKeyOf(lesson));
  const file = documents.use(({ current }) => current.lesson) ?? "";
  return (
    <section className="exercise" aria-label="Checks">
      {checks.length > 0 && (
        <>
          <h3 role="status" className={isDone ? "right" : undefined}>
            {isDone ? "Exercise done" : "Each run is checked for these"}
          </h3>
          <ul>
            {[...marks.entries()].map(([position, mark]) => (
              <MarkView key={position} mark={mark} />
            ))}
          </ul>
          {wasDone && !isDone && <p className="quiet">You have solved this one before.</p>}
        </>
      )}
      <div className="title">
        {next && (
          <button type="button" className={isDone ? "primary" : undefined} onClick={() => openLesson(next)}>
            Next lesson
          </button>
        )}
        {solution && (
          <button type="button" className="link" onClick={() => showSolution(lesson)}>
            Show the solution
          </button>
        )}
        <button type="button" className="link" onClick={() => startLesson(file)}>
          Start again
        </button>
      </div>
    </section>
  );
}

export default function LessonPanel({ lesson }: { lesson: Lesson }): ReactElement {
  return (
    <Scrolling key={lesson.title} className="lesson-text">
      <div className="title">
        <h2 className="grows">{lesson.title}</h2>
        <button type="button" className="link" aria-label="Close the lesson" onClick={documents.leaveLesson}>
          Close
        </button>
      </div>
      <Markdown components={COMPONENTS}>{lesson.text}</Markdown>
      <Exercise lesson={lesson} />
    </Scrolling>
  );
}
