import type { ReactElement } from "react";
import { ui } from "../stores/index.ts";

export function Notice(): ReactElement | null {
  const { message, link, option, actions } = ui.use(({ notice }) => notice);
  if (!message) return null;
  return (
    <div className="notice" role="alert">
      <p>{message}</p>
      {link && <input aria-label="Link" readOnly value={link} onFocus={(event) => event.target.select()} />}
      {option && (
        <label className="option">
          <input type="checkbox" checked={option.isChosen} onChange={option.toggle} />
          {option.title}
        </label>
      )}
      {actions?.map(({ title, act }) => (
        <button key={title} type="button" onClick={act}>
          {title}
        </button>
      ))}
      <button type="button" onClick={ui.dismissNotice}>
        Close
      </button>
    </div>
  );
}
