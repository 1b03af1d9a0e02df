import type { ReactElement } from "react";
import { backendTitle, PHASE_NAMES } from "#dsl";
import { type Activity, useRun } from "../state/run.ts";
import { Outputs } from "./Outputs.tsx";
import { ReportView } from "./ReportView.tsx";

function Progress({ activity: { phase, detail, done, total } }: { activity: Activity }): ReactElement {
  return (
    <>
      <div className="title">
        <h2 role="status">{PHASE_NAMES[phase]}…</h2>
        <span className="quiet">{[detail, total && `${done} of ${total}`].filter(Boolean).join(" · ")}</span>
      </div>
      <progress aria-label="Progress" {...(total ? { value: done, max: total } : {})} />
    </>
  );
}

export function Result(): ReactElement | null {
  const { program, activity, outputs, report, claimed = false } = useRun();
  if (!program || !(activity || report)) return null;
  return (
    <section className="card" aria-label="Result">
      {activity && (
        <>
          <Progress activity={activity} />
          <p className="quiet">
            {backendTitle(program.backend)}, {program.runtime === "wasm" ? "in this browser" : "on the server"}
          </p>
          <Outputs outputs={outputs} />
        </>
      )}
      {report && <ReportView report={report} claimed={claimed} />}
    </section>
  );
}
