import type { ReactElement } from "react";
import { LESSONS } from "#workloads";
import { download } from "../../state/download.ts";
import { lessonIn, openLesson } from "../../state/lesson.ts";
import { share } from "../../state/sharing.ts";
import { settings, ui } from "../../stores/index.ts";
import { Dialog } from "../Dialog.tsx";

export function LessonWriter(): ReactElement {
  const file = settings.use(({ preferences: { written } }) => written ?? LESSONS[0].replace(/^# .*/, "# My lesson"));
  const lesson = lessonIn(file);
  const open = (): void => {
    openLesson(file);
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
      <p role="status" className={typeof lesson === "string" ? "wrong" : "quiet"}>
        {typeof lesson === "string" ? lesson : `“${lesson.title}” is ready. A link to it holds its solution too.`}
      </p>
      <div className="title">
        <button type="button" className="primary" disabled={typeof lesson === "string"} onClick={open}>
          Try it
        </button>
        <button type="button" disabled={typeof lesson === "string"} onClick={openAndShare}>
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
