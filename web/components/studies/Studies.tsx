import type { ReactElement } from "react";
import { STUDIES } from "#studies";
import { chooseStudyFile, studies } from "../../state/studies.ts";
import { ui } from "../../stores/index.ts";
import { Dialog } from "../Dialog.tsx";
import { StudyView } from "./StudyView.tsx";

/** A study has the machine to itself, so it stops when the editor comes back. */
function close(): void {
  studies.stop();
  ui.choose({ dialog: undefined });
}

function StudyList(): ReactElement {
  return (
    <div className="shelves">
      {[...new Set(STUDIES.map(({ paper }) => paper))].map((paper) => (
        <section key={paper} aria-label={paper}>
          <h2>{paper}</h2>
          <ul>
            {STUDIES.filter((study) => study.paper === paper).map((study) => (
              <li key={study.id}>
                <button type="button" onClick={() => studies.open(study)}>
                  <strong>{study.title}</strong>
                  <span>{study.description}</span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

export default function Studies(): ReactElement {
  const [study, fault] = [studies.use((view) => view.study), studies.use((view) => view.fault)];
  return (
    <Dialog className="gallery studies" title="Studies" onClose={close}>
      <div className="run-bar">
        {study && (
          <button type="button" onClick={() => studies.open(undefined)}>
            All studies
          </button>
        )}
        <h2 className="grows">{study?.title ?? "Run a paper's experiments again"}</h2>
        <button type="button" onClick={chooseStudyFile}>
          {study ? "Add another machine's results…" : "Open a study or its results…"}
        </button>
        <button type="button" onClick={close}>
          Close
        </button>
        {fault && (
          <p className="wrong" role="alert">
            {fault}
          </p>
        )}
      </div>
      {study ? <StudyView study={study} /> : <StudyList />}
    </Dialog>
  );
}
