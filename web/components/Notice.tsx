import type { ReactElement } from "react";
import { dismissNotice, useNotice } from "../state/notice.ts";

export function Notice(): ReactElement | null {
  const { message, link, action } = useNotice();
  if (!message) return null;
  return (
    <div className="notice" role="alert">
      <p>{message}</p>
      {link && <input aria-label="Link" readOnly value={link} onFocus={(event) => event.target.select()} />}
      {action && (
        <button type="button" onClick={action.act}>
          {action.title}
        </button>
      )}
      <button type="button" onClick={dismissNotice}>
        Close
      </button>
    </div>
  );
}
