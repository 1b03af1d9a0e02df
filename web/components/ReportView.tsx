import type { ReactElement } from "react";
import {
  answerFacts,
  backendTitle,
  countFacts,
  isVerified,
  modeFacts,
  parameterFacts,
  type Report,
  sizeFacts,
} from "#dsl";
import { useIsResultCurrent } from "../state/diagnostics.ts";
import { downloadReport } from "../state/download.ts";
import { DiagnosticList } from "./DiagnosticList.tsx";
import { Facts } from "./Facts.tsx";
import { Noise } from "./Noise.tsx";
import { Outputs } from "./Outputs.tsx";
import { ServerOffer } from "./ServerOffer.tsx";
import { Timings } from "./Timings.tsx";

type Verdict = [word: string, tone: "good" | "bad" | "plain", meaning?: string];

const VERDICTS: Record<Report["status"], Verdict> = {
  ok: ["Finished", "plain", "Nothing was decrypted, so there was nothing to check."],
  wrong: ["Wrong", "bad", "What was decrypted differs from the cleartext run."],
  invalid: ["Invalid", "bad"],
  unsupported: ["Unsupported", "bad"],
  failed: ["Failed", "bad"],
  cancelled: ["Cancelled", "plain"],
};

function verdictOf(report: Report, claimed: boolean): Verdict {
  if (claimed)
    return ["From the link", "plain", `The link claims this result, with status ${report.status}. Run it to check.`];
  return isVerified(report)
    ? ["Verified", "good", "Computed under encryption, and it matches the cleartext run."]
    : VERDICTS[report.status];
}

export function ReportView({ report, claimed }: { report: Report; claimed: boolean }): ReactElement {
  const { environment, parameters, runtime } = report;
  const [word, tone, meaning] = verdictOf(report, claimed);
  const isCurrent = useIsResultCurrent();
  const errors = report.diagnostics.filter(({ severity }) => severity === "error");
  const isMeasured = report.timings.keygenMs > 0;
  return (
    <>
      <div className="title">
        <span className={`badge ${tone}`} role="status">
          {word}
        </span>
        {parameters.insecure && <span className="badge bad">Insecure</span>}
        <h2>
          {backendTitle(report.backend)}, {runtime === "wasm" ? "in the browser" : "on the server"}
        </h2>
      </div>
      {!isCurrent && <p className="outdated">The program or its settings have changed since this run.</p>}
      {meaning && <p className="quiet">{meaning}</p>}
      {report.status !== "cancelled" && errors.length > 0 && <DiagnosticList diagnostics={errors} />}
      {report.status === "failed" && isCurrent && <ServerOffer />}
      <Facts title="The client's answer" facts={answerFacts(report)} />
      <Outputs outputs={report.outputs} />
      {isMeasured && (
        <>
          <Timings report={report} />
          {report.noise && <Noise samples={report.noise} isPrecision={parameters.encoding === "real"} />}
          <Facts title="With and without encryption" facts={modeFacts(report)} />
          <Facts title="Sizes" facts={sizeFacts(report.sizes)} />
          <Facts title="Chosen parameters" facts={parameterFacts(parameters)} />
          <Facts title="Work" facts={countFacts(report.counts)} />
          <p className="quiet machine">
            {environment.library} · {environment.threads} {environment.threads === 1 ? "thread" : "threads"} ·{" "}
            {environment.cpu} · {environment.os}
          </p>
        </>
      )}
      {report.outputs.length > 0 && (
        <p>
          <button type="button" className="link" onClick={() => downloadReport(report)}>
            Download the report
          </button>
        </p>
      )}
    </>
  );
}
