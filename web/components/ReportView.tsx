import type { ReactElement } from "react";
import { answerFacts, backendTitle, circumstancesOf, countFacts, modeFacts, parameterFacts, sizeFacts } from "#dsl";
import { isSameProgram, useProgram } from "../state/program.ts";
import { verdictOf } from "../state/provenance.ts";
import type { Result } from "../state/results.ts";
import { DiagnosticList } from "./DiagnosticList.tsx";
import { ExportMenu } from "./ExportMenu.tsx";
import { Facts } from "./Facts.tsx";
import { Noise } from "./Noise.tsx";
import { Outputs } from "./Outputs.tsx";
import { Provenance } from "./Provenance.tsx";
import { ServerOffer } from "./ServerOffer.tsx";
import { SideBySide } from "./SideBySide.tsx";
import { Timings } from "./Timings.tsx";

export function ReportView({ result }: { result: Result }): ReactElement {
  const { report } = result;
  const [{ parameters, runtime }, { word, tone, meaning }] = [report, verdictOf(result)];
  const isCurrent = isSameProgram(useProgram(), result.program);
  const errors = report.diagnostics.filter(({ severity }) => severity === "error");
  const isMeasured = report.timings.keygenMs > 0;
  return (
    <>
      <div className="title">
        <span className={`badge ${tone}`} role="status">
          {word}
        </span>
        {parameters.insecure && <span className="badge bad">Insecure</span>}
        <h2 className="grows">
          {backendTitle(report.backend)}, {runtime === "wasm" ? "in the browser" : "on the server"}
        </h2>
        {report.outputs.length > 0 && <ExportMenu results={[result]} />}
      </div>
      {!isCurrent && <p className="outdated">The program or its settings have changed since this run.</p>}
      {meaning && <p className="quiet">{meaning}</p>}
      <Provenance result={result} />
      {report.status !== "cancelled" && errors.length > 0 && <DiagnosticList diagnostics={errors} />}
      {report.status === "failed" && isCurrent && <ServerOffer />}
      <Facts title="The client's answer" facts={answerFacts(report)} />
      <Outputs outputs={report.outputs} />
      <SideBySide result={result} />
      {isMeasured && (
        <>
          <Timings report={report} />
          {report.noise && <Noise samples={report.noise} isPrecision={parameters.encoding === "real"} />}
          <Facts title="With and without encryption" facts={modeFacts(report)} />
          <Facts title="Sizes" facts={sizeFacts(report.sizes)} />
          <Facts title="Chosen parameters" facts={parameterFacts(parameters)} />
          <Facts title="Work" facts={countFacts(report.counts)} />
          <p className="quiet machine">{circumstancesOf(report).join(" · ")}</p>
        </>
      )}
    </>
  );
}
