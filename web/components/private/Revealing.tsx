import type { ReactElement } from "react";
import { runPrivatelyInstead, runRevealing } from "../../state/run.ts";
import { ui } from "../../stores/index.ts";
import { Dialog } from "../Dialog.tsx";

function close(): void {
  ui.choose({ revealing: undefined });
}

export function Revealing(): ReactElement | null {
  const batch = ui.use(({ revealing }) => revealing);
  if (!batch) return null;
  return (
    <Dialog title="The server would see your secrets" onClose={close}>
      <h2>The server would see your secrets</h2>
      <p>
        This document is for private runs. An ordinary run on the server sends the program and every input unencrypted,
        and the server stores them.
      </p>
      <div className="title">
        {/* The first button has the focus, so Enter sends nothing. */}
        <button type="button" className="primary" onClick={close}>
          Do not run it
        </button>
        {batch.role !== "noise" && (
          <button type="button" onClick={() => runPrivatelyInstead(batch)}>
            Run it privately
          </button>
        )}
        <button type="button" onClick={() => runRevealing(batch)}>
          Send my secrets
        </button>
      </div>
    </Dialog>
  );
}
