import type { ReactElement } from "react";
import { dismissNotice, useNotice } from "../state/notice.ts";

export function Notice(): ReactElement | null {
  const { message, link } = useNotice();
  if (!message) return null;
  return (
    <div className="notice" role="alert">
      <p>{message}</p>
      {link && <input aria-label="Link" readOnly value={link} onFocus={(event) => event.target.select()} />}
      <button type="button" onClick={dismissNotice}>
        Close
      </button>
    </div>
  );
}
