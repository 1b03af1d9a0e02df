import type { ReactElement } from "react";
import { LESSONS } from "#workloads";
import { download } from "../../state/download.ts";
import { lessonOf, startLesson } from "../../state/lesson.ts";
import { useReview } from "../../state/lesson-review.ts";
import { share } from "../../state/sharing.ts";
import { settings, ui } from "../../stores/index.ts";
import { Dialog } from "../Dialog.tsx";

export function LessonWriter(): ReactElement {
  const file = settings.use(({ preferences: { written } }) => written ?? LESSONS[0].replace(/^# .*/, "# My lesson"));
  const { state, message } = useReview(file);
  const open = (): void => {
    startLesson(file);
    ui.choose({ dialog: undefined });
  };
  const openAndShare = (): Promise<void> => {
    open();
    return share();
  };
  return (
    <Dialog title="Write a lesson" className="small wide" onClose={() => ui.choose({ dialog: undefined })}>
      <h2>Write a lesson</h2>
      <p className="quiet">
        It is Markdown, with blocks for the settings, the program, the checks and a solution. This browser keeps it as
        you type.
      </p>
      <textarea
        aria-label="The lesson's file"
        rows={20}
        spellCheck={false}
        value={file}
        onChange={(event) => settings.prefer({ written: event.target.value })}
      />
      <p role="status" className={{ checking: "quiet", faulty: "wrong", ready: "right" }[state]}>
        {message}
      </p>
      <div className="title">
        <button type="button" disabled={!lessonOf(file)} onClick={open}>
          Try it
        </button>
        <button type="button" className="primary" disabled={state !== "ready"} onClick={openAndShare}>
          Share it
        </button>
        <button type="button" onClick={() => download("lesson.md", file)}>
          Save the file
        </button>
        <button type="button" onClick={() => ui.choose({ dialog: undefined })}>
          Close
        </button>
      </div>
    </Dialog>
  );
}
