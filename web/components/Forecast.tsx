import type { ReactElement } from "react";
import {
  AUTO_BACKEND,
  BROWSER_LIMITS,
  backendOf,
  backendTitle,
  countFacts,
  type Estimate,
  estimateFacts,
  isPastNodeLimit,
  parameterFacts,
  pointsToServer,
} from "#dsl";
import { whyTooBigForTab } from "../running/tab-limits.ts";
import { asChosen } from "../state/choice.ts";
import { calibrateBrowser, useEngineOf } from "../state/engines.ts";
import { hasTimings } from "../state/history.ts";
import { choiceNoteOf, errorsIn } from "../state/problems.ts";
import { useCurrentResult } from "../state/results.ts";
import { useIsRunning } from "../state/run.ts";
import type { Program } from "../storage/records.ts";
import { analysis } from "../stores/index.ts";
import { DiagnosticList } from "./DiagnosticList.tsx";
import { Facts } from "./Facts.tsx";
import { ServerOffer } from "./ServerOffer.tsx";

function Calibration({ program, estimate }: { program: Program; estimate: Estimate }): ReactElement {
  const isCalibrating = analysis.use(({ engines }) => engines.calibrating);
  const isRunning = useIsRunning();
  const isReady = useEngineOf(program)?.state === "ready";
  const library = backendOf(program.backend)?.library;
  if (estimate.calibrated)
    return <p className="quiet">Calibrated on {program.runtime === "wasm" ? "this browser" : "the server"}.</p>;
  return (
    <p className="quiet">
      For the reference machine.{" "}
      {program.runtime === "wasm" && library && isReady && (
        <button
          type="button"
          className="link"
          disabled={isCalibrating || isRunning}
          onClick={() => calibrateBrowser(library)}
        >
          {isCalibrating ? "Measuring…" : "Calibrate on this browser"}
        </button>
      )}
    </p>
  );
}

/** This card shows what the compiler knows before a run. It gives way to a measurement of the same program. */
export function Forecast(): ReactElement | null {
  const { summary, program } = analysis.use(({ compilation }) => compilation);
  const result = useCurrentResult();
  if (!summary || !program || (result && hasTimings(result))) return null;
  const chosen = asChosen(program);
  const { status, estimate, parameters, counts, diagnostics } = summary;
  const errors = errorsIn(diagnostics);
  const isPastTab = program.runtime === "wasm" && isPastNodeLimit(errors, BROWSER_LIMITS);
  if (status === "invalid" && !isPastTab) return null;
  const tooBig = program.runtime === "wasm" && whyTooBigForTab(estimate, Number(program.form.repeat) || 1);
  if (status !== "ok") {
    return (
      <section className="card caution compiled" aria-label="Plan">
        <h2>
          {program.backend === AUTO_BACKEND ? "No backend can" : `${backendTitle(program.backend)} cannot`} run this
          program{isPastTab && " in a tab"}
        </h2>
        <DiagnosticList diagnostics={errors} />
        {(isPastTab || pointsToServer(errors)) && <ServerOffer />}
      </section>
    );
  }
  return (
    <section className="card compiled" aria-label="Plan">
      <div className="title">
        <h2>Plan for {backendTitle(chosen.backend)}</h2>
        {parameters.insecure && <span className="badge bad">Insecure</span>}
      </div>
      {summary.backend && <p className="quiet">{choiceNoteOf(summary)?.message}</p>}
      {tooBig && <p className="outdated">{tooBig}</p>}
      {tooBig && <ServerOffer />}
      {estimate && <Facts title="Estimate" facts={estimateFacts(estimate)} />}
      {estimate && program.isPrivate && (
        <p className="quiet">These are native times. This tab takes longer over the keys, encrypting and decrypting.</p>
      )}
      {estimate && <Calibration program={chosen} estimate={estimate} />}
      <details className="fold">
        <summary>
          <h3>Chosen parameters and work</h3>
        </summary>
        <Facts title="Chosen parameters" facts={parameterFacts(parameters)} />
        <Facts title="Work" facts={countFacts(counts)} />
      </details>
    </section>
  );
}
