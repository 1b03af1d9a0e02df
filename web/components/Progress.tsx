import type { ReactElement } from "react";
import { backendTitle, formatRoughly, PHASE_NAMES } from "#dsl";
import { runs } from "../stores/index.ts";
import type { Activity } from "../stores/runs.ts";

/** A shorter wait is over before it can be read. */
const LEAST_TOLD_MS = 1500;

function standingOf({ detail, position, waitMs = 0, done, total, remainingMs = 0 }: Activity): string {
  return [
    detail,
    position && (position === 1 ? "you are next" : `place ${position}`),
    waitMs >= LEAST_TOLD_MS && `${formatRoughly(waitMs)} to wait`,
    total && `${done} of ${total}`,
    remainingMs >= LEAST_TOLD_MS && `${formatRoughly(remainingMs)} left`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function Progress(): ReactElement | null {
  const { batch, activity, isCutOff } = runs.use((state) => state);
  if (!batch || !activity) return null;
  const [[program, ...rest], { phase, done, total }] = [batch.programs, activity];
  return (
    <>
      <div className="title">
        <h2 role="status">{PHASE_NAMES[phase]}…</h2>
        <span className="quiet">{standingOf(activity)}</span>
      </div>
      <progress aria-label="Progress" {...(total ? { value: done, max: total } : {})} />
      <p className="quiet">
        {backendTitle(program.backend)}, {program.runtime === "wasm" ? "in this browser" : "on the server"}
        {rest.length > 0 && `, and then ${rest.length} more`}
      </p>
      {isCutOff && (
        <p className="outdated">The connection to the server is lost. The page keeps trying, and nothing is missed.</p>
      )}
    </>
  );
}
