import type { ReactElement } from "react";
import type { Judged, Verdict } from "#studies";

interface Props {
  /** They have no verdicts until the study has run to its end. */
  findings: (Pick<Judged, "claim" | "remark"> & Partial<Judged>)[];
  /** The measurements are a file's. */
  isClaimed: boolean;
  isSmall: boolean;
}

const TONES: Record<Verdict, string> = { holds: "good", "does not hold": "bad", "not testable here": "plain" };

export function Findings({ findings, isClaimed, isSmall }: Props): ReactElement | null {
  if (findings.length === 0) return null;
  const isJudged = findings[0].verdict !== undefined;
  return (
    <section className="card" aria-label="Findings">
      <h2>{isJudged ? "The claims, and what was measured" : "The claims to test"}</h2>
      {isClaimed && <p className="outdated">These measurements come from a file. Nothing here has checked them.</p>}
      {isJudged && isSmall && (
        <p className="quiet">The verdicts are for the small size, which is smaller than the paper's.</p>
      )}
      <ul className="findings">
        {[...findings.entries()].map(([position, { claim, ours = [], remark, verdict }]) => (
          <li key={position}>
            {verdict && <span className={`badge ${TONES[verdict]}`}>{verdict}</span>} <strong>{claim}</strong>
            {[...new Set(ours)].map((sentence) => (
              <p key={sentence}>{sentence}</p>
            ))}
            {remark && <p className="quiet">{remark}</p>}
          </li>
        ))}
      </ul>
    </section>
  );
}
