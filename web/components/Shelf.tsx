import type { ReactElement } from "react";
import type { Shelved } from "../state/draft.ts";
import { documents, ui } from "../stores/index.ts";
import { Dialog } from "./Dialog.tsx";

const SHOWN_CHARACTERS = 400;

function Entry({ draft: { program, at } }: { draft: Shelved }): ReactElement {
  const open = (): void => {
    documents.open(program, { isOwn: true });
    ui.choose({ dialog: undefined });
  };
  return (
    <li className="card">
      <pre className="excerpt">{program.source.slice(0, SHOWN_CHARACTERS)}</pre>
      <div className="title">
        <span className="quiet grows">Set aside {new Date(at).toLocaleString()}</span>
        <button type="button" onClick={open}>
          Open
        </button>
        <button type="button" onClick={() => documents.unshelve(program)}>
          Delete
        </button>
      </div>
    </li>
  );
}

export function Shelf(): ReactElement {
  const drafts = documents.use(({ shelf }) => shelf);
  return (
    <Dialog title="Earlier drafts" onClose={() => ui.choose({ dialog: undefined })}>
      <div className="title">
        <h2 className="grows">Earlier drafts</h2>
        <button type="button" onClick={() => ui.choose({ dialog: undefined })}>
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
