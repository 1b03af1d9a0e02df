import type { ReactElement } from "react";
import { useShownResult } from "../state/results.ts";
import { useIsRunning } from "../state/run.ts";
import { runs } from "../stores/index.ts";
import { Outputs } from "./Outputs.tsx";
import { Progress } from "./Progress.tsx";
import { ReportView } from "./ReportView.tsx";

export function Result(): ReactElement | null {
  const [isRunning, outputs, result] = [useIsRunning(), runs.use((run) => run.outputs), useShownResult()];
  if (!isRunning && !result) return null;
  return (
    <section className="card" aria-label="Result">
      <Progress />
      {isRunning ? <Outputs outputs={outputs} /> : result && <ReportView result={result} />}
    </section>
  );
}
