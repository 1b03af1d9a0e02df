import type { ReactElement } from "react";
import { documents, ui } from "../stores/index.ts";

export function DocumentBar(): ReactElement {
  const name = documents.use(({ current }) => current.name);
  return (
    <div className="document-bar">
      <input
        className="grows"
        aria-label="Name of the document"
        title="Type to rename it"
        placeholder="Untitled"
        maxLength={200}
        value={name}
        onChange={(event) => documents.rename(event.target.value)}
      />
      <button type="button" className="link" onClick={() => ui.choose({ dialog: "documents" })}>
        Documents
      </button>
    </div>
  );
}
