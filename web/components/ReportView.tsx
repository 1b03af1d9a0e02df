import { type ReactElement, useMemo } from "react";
import {
  answerFacts,
  backendTitle,
  circumstancesOf,
  countFacts,
  measuredNoise,
  modeFacts,
  parameterFacts,
  sizeFacts,
} from "#dsl";
import { noiseChart } from "../charts/specs.ts";
import { whyNoEngines } from "../features.ts";
import { useProgram } from "../state/program.ts";
import { isSameProgram } from "../state/programs.ts";
import { verdictOf } from "../state/provenance.ts";
import { results } from "../stores/index.ts";
import type { Result } from "../stores/results.ts";
import { Chart } from "./Chart.tsx";
import { DiagnosticList } from "./DiagnosticList.tsx";
import { ExportMenu } from "./ExportMenu.tsx";
import { Facts } from "./Facts.tsx";
import { Outputs } from "./Outputs.tsx";
import { Provenance } from "./Provenance.tsx";
import { ServerOffer } from "./ServerOffer.tsx";
import { SideBySide } from "./SideBySide.tsx";
import { Timings } from "./Timings.tsx";
import { WhatWasRead } from "./WhatWasRead.tsx";

export function ReportView({ result }: { result: Result }): ReactElement {
  const { report } = result;
  const [{ parameters, runtime }, { word, tone, meaning }] = [report, verdictOf(result)];
  const isCurrent = isSameProgram(useProgram(), result.program);
  const errors = report.diagnostics.filter(({ severity }) => severity === "error");
  const noise = useMemo(() => report.noise && noiseChart(measuredNoise(report.noise), report.backend), [report]);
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
        {isMeasured && (
          <button
            type="button"
            title="A pinned result stays, to compare with your next edit"
            onClick={() => results.change(result.key, { isPinned: !result.isPinned })}
          >
            {result.isPinned ? "Unpin" : "Pin"}
          </button>
        )}
        {report.outputs.length > 0 && <ExportMenu results={[result]} />}
      </div>
      {!isCurrent && <p className="outdated">The program or its settings have changed since this run.</p>}
      {meaning && <p className="quiet">{meaning}</p>}
      <Provenance result={result} />
      {report.status !== "cancelled" && errors.length > 0 && <DiagnosticList diagnostics={errors} />}
      {(report.status === "failed" || (report.status === "unsupported" && whyNoEngines())) && isCurrent && (
        <ServerOffer />
      )}
      <Facts title="The client's answer" facts={answerFacts(report)} />
      <Outputs outputs={report.outputs} />
      <WhatWasRead title="What was read" read={report.read} />
      <SideBySide result={result} />
      {isMeasured && (
        <>
          <Timings report={report} />
          {noise && <Chart spec={noise} />}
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
