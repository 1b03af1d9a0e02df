import type { ReactElement } from "react";
import { backendTitle, formatBytes, formatRoughly, MESSAGES, PHASE_NAMES } from "#dsl";
import { PLACE_WORDS, placeOf } from "../state/places.ts";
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
  const { batch, activity, isCutOff, transfers } = runs.use((state) => state);
  if (!batch || !activity) return null;
  const [[program, ...rest], upload] = [batch.programs, transfers.find((each) => each.done < each.bytes)];
  const { done, total } = upload ? { done: upload.done, total: upload.bytes } : activity;
  const [doing, standing] = upload
    ? [
        `Sending ${MESSAGES[upload.message].title.toLowerCase()}`,
        `${formatBytes(upload.done)} of ${formatBytes(upload.bytes)}`,
      ]
    : [PHASE_NAMES[activity.phase], standingOf(activity)];
  return (
    <>
      <div className="title">
        <h2 role="status">{doing}…</h2>
        <span className="quiet">{standing}</span>
      </div>
      <progress aria-label="Progress" {...(total ? { value: done, max: total } : {})} />
      <p className="quiet">
        {backendTitle(program.backend)}, {PLACE_WORDS[placeOf(program)]}
        {rest.length > 0 && `, and then ${rest.length} more`}
      </p>
      {isCutOff && (
        <p className="outdated">The connection to the server is lost. The page keeps trying, and nothing is missed.</p>
      )}
    </>
  );
}
