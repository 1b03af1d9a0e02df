import type { ReactElement } from "react";
import Markdown, { type Components } from "react-markdown";
import { LESSONS, type Lesson, type Mark, marksOf } from "#workloads";
import { openLesson, showInLesson } from "../../state/lesson.ts";
import { useProgram } from "../../state/program.ts";
import { isSameTask } from "../../state/programs.ts";
import { analysis, documents } from "../../stores/index.ts";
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

function Exercise({ lesson: { checks, program, solution } }: { lesson: Lesson }): ReactElement {
  const [{ attempt, program: tried }, current] = [analysis.use((state) => state.attempt), useProgram()];
  const marks = marksOf(checks, tried && isSameTask(tried, current) ? attempt : undefined);
  const isDone = marks.every(({ isMet }) => isMet);
  const next = documents.use(({ draft: { lesson = "" } }) =>
    LESSONS.includes(lesson) ? LESSONS[LESSONS.indexOf(lesson) + 1] : undefined,
  );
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
        </>
      )}
      <div className="title">
        {next && (
          <button type="button" className={isDone ? "primary" : undefined} onClick={() => openLesson(next)}>
            Next lesson
          </button>
        )}
        {solution && (
          <button type="button" className="link" onClick={() => showInLesson(solution)}>
            Show the solution
          </button>
        )}
        <button type="button" className="link" onClick={() => showInLesson(program)}>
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
        <button type="button" className="link" aria-label="Close the lesson" onClick={documents.closeLesson}>
          Close
        </button>
      </div>
      <Markdown components={COMPONENTS}>{lesson.text}</Markdown>
      <Exercise lesson={lesson} />
    </Scrolling>
  );
}
