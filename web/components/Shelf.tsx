import type { ReactElement } from "react";
import type { Shelved } from "../state/draft.ts";
import { openProgram } from "../state/program.ts";
import { unshelve, useShelf } from "../state/shelf.ts";
import { closeDialog } from "../state/view.ts";
import { Dialog } from "./Dialog.tsx";

const SHOWN_CHARACTERS = 400;

function Entry({ draft: { program, at } }: { draft: Shelved }): ReactElement {
  const open = (): void => {
    openProgram(program, { isOwn: true });
    closeDialog();
  };
  return (
    <li className="card">
      <pre className="excerpt">{program.source.slice(0, SHOWN_CHARACTERS)}</pre>
      <div className="title">
        <span className="quiet grows">Set aside {new Date(at).toLocaleString()}</span>
        <button type="button" onClick={open}>
          Open
        </button>
        <button type="button" onClick={() => unshelve(program)}>
          Delete
        </button>
      </div>
    </li>
  );
}

export function Shelf(): ReactElement {
  const drafts = useShelf((shelf) => shelf.drafts);
  return (
    <Dialog title="Earlier drafts" onClose={closeDialog}>
      <div className="title">
        <h2 className="grows">Earlier drafts</h2>
        <button type="button" onClick={closeDialog}>
          Close
        </button>
      </div>
      <p className="quiet">When an example, a file or a link replaces your own work, this browser keeps it here.</p>
      <ul className="stack">
        {[...drafts.entries()].map(([position, draft]) => (
          <Entry key={position} draft={draft} />
        ))}
      </ul>
    </Dialog>
  );
}
