import type { ReactElement } from "react";
import { downloadProject, useExportedCode } from "../../state/code.ts";
import { analysis, ui } from "../../stores/index.ts";
import { DiagnosticList } from "../DiagnosticList.tsx";
import { Listing } from "./Listing.tsx";

export default function CodePanel(): ReactElement {
  useExportedCode();
  const path = ui.use(({ codePath }) => codePath);
  const [{ code, isBusy }, summary] = [
    analysis.use((state) => state.code),
    analysis.use(({ compilation }) => compilation.summary),
  ];
  const file = code?.files?.find((each) => each.path === path) ?? code?.files?.[0];
  // What the editor says already is not said twice, unless it is why there is no code.
  const notes = code?.diagnostics.filter(
    ({ message }) => !file || !summary?.diagnostics.some((shown) => shown.message === message),
  );
  if (!file) return notes ? <DiagnosticList diagnostics={notes} /> : <p className="quiet">Writing the project…</p>;
  return (
    <>
      <div className="title">
        <select
          className="grows"
          aria-label="File of the project"
          value={file.path}
          onChange={(event) => ui.choose({ codePath: event.target.value })}
        >
          {code?.files?.map((each) => (
            <option key={each.path}>{each.path}</option>
          ))}
        </select>
        <button type="button" className="primary" onClick={downloadProject}>
          Download the project
        </button>
      </div>
      <div className="canvas" aria-busy={isBusy}>
        <Listing key={file.path} file={file} />
      </div>
      <div className="remarks">
        <p className="quiet">
          {file.lines.length < file.total
            ? `The first ${file.lines.length.toLocaleString("en-US")} of ${file.total.toLocaleString("en-US")} lines. The download has them all.`
            : "A client and an evaluator that need only the library. README.md has their commands."}
        </p>
        {notes && notes.length > 0 && (
          <details open={notes.some(({ severity }) => severity !== "note")}>
            <summary>{notes.length === 1 ? "A note" : `${notes.length} notes`} on the inputs' ranges</summary>
            <DiagnosticList diagnostics={notes} />
          </details>
        )}
      </div>
    </>
  );
}
