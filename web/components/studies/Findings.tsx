import { type ReactElement, useMemo } from "react";
import {
  type Comparison,
  comparisonsOf,
  type Judged,
  OUTCOMES,
  type Outcome,
  type Results,
  type Study,
  verdictsOf,
} from "#studies";
import { claimChart } from "../../charts/study-specs.ts";
import { Chart } from "../Chart.tsx";

const TONES: Record<Outcome, string> = {
  holds: "good",
  "too close to call": "plain",
  "same direction, other size": "caution",
  reversed: "bad",
  "not testable here": "plain",
};

function Finding({ finding, comparison }: { finding: Judged; comparison: Comparison | undefined }): ReactElement {
  const { claim, outcome, summary, ours, remark } = finding;
  const spec = useMemo(() => comparison && claimChart(comparison), [comparison]);
  return (
    <li className="card">
      <span className={`badge ${TONES[outcome]}`}>{outcome}</span>
      <h3 className="claim">{claim}</h3>
      <p>{summary}</p>
      {remark && <p className="quiet">{remark}</p>}
      {spec && <Chart spec={spec} />}
      {ours.length > 0 && (
        <details>
          <summary className="quiet">Every check</summary>
          {[...new Set(ours)].map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </details>
      )}
    </li>
  );
}

function tallyOf(findings: Judged[]): string {
  const counts = OUTCOMES.toReversed().map((name) => [name, findings.filter(({ outcome }) => outcome === name).length]);
  return counts.flatMap(([name, count]) => (count ? `${name}: ${count}` : [])).join(" · ");
}

/** The claims have no outcomes until the study has run to its end. With `isClaimed`, the measurements are a file's. */
export function Findings({
  study,
  all,
  isClaimed,
}: {
  study: Study;
  all: Results[];
  isClaimed: boolean;
}): ReactElement {
  const [findings, comparisons] = useMemo(
    () => (all[0]?.isComplete ? [verdictsOf(all), comparisonsOf(all)] : [[], []]),
    [all],
  );
  const warning = isClaimed && (
    <p className="outdated">These measurements come from a file. Nothing here has checked them.</p>
  );
  if (findings.length === 0)
    return (
      <section className="card" aria-label="Findings">
        <h2>The claims to test</h2>
        {warning}
        <ul className="remarks">
          {[...study.findings.entries()].map(([position, { claim }]) => (
            <li key={position}>{claim}</li>
          ))}
        </ul>
      </section>
    );
  return (
    <section aria-label="Findings">
      <h2>The claims, and what was measured</h2>
      {warning}
      <p className="quiet">
        {tallyOf(findings)}.{" "}
        {all[0].size === "small" && "This is at the small size, which is smaller than the paper's."}
      </p>
      <ul className="findings">
        {[...findings.entries()].map(([position, finding]) => (
          <Finding key={position} finding={finding} comparison={comparisons[position]} />
        ))}
      </ul>
    </section>
  );
}
