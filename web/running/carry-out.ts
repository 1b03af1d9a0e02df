/** Runs a program where it asks to be run: in the tab's workers, or on the server. */

import { backendOf, explain, optionsSchema, type Report } from "#dsl";
import { blankReport, ended } from "#runtime";
import { whyNoEngines } from "../features.ts";
import { requestOf } from "../state/programs.ts";
import type { Program } from "../storage/records.ts";
import type { AnalysisState } from "../stores/analysis.ts";
import type { Batch, Following } from "../stores/runs.ts";
import type { JobResults } from "../workers/messages.ts";
import { engineState } from "./api.ts";
import { runInWorker } from "./in-browser.ts";
import { browserMachine } from "./machine.ts";
import { followOnServer, submitRun } from "./on-server.ts";

export function blankReportOf({ backend, runtime }: Program): Report {
  const machine = runtime === "wasm" ? browserMachine() : { cpu: "unknown", os: "unknown" };
  return blankReport(backend, { runtime, machine });
}

export async function carryOut(
  batch: Batch,
  { signal, onEvent, onAccepted, onSilence }: Following,
  engines: AnalysisState["engines"],
  token: string,
): Promise<JobResults["run"]> {
  const [program] = batch.programs;
  const request = requestOf(program);
  const { error } = optionsSchema.safeParse(request.options);
  if (error) return ended(blankReportOf(program), "invalid", explain(error).join(" "));
  if (program.runtime === "wasm") {
    const lack = program.backend !== "clear" && whyNoEngines();
    if (lack) return ended(blankReportOf(program), "unsupported", lack);
    const job = { request, slowdown: slowdownIn(engines, program), isConfirmed: batch.isConfirmed ?? false };
    return runInWorker(
      { task: "run", ...job, base: document.baseURI, availability: engines.availability },
      { onEvent, signal },
    );
  }
  const accepted = batch.accepted ?? (await submitRun(request, batch.reuse, token));
  onAccepted(accepted);
  return followOnServer(accepted, { onEvent, onSilence, signal });
}

export function slowdownIn(
  { availability, browserSlowdowns }: AnalysisState["engines"],
  { backend, runtime }: Program,
): number | undefined {
  const library = backendOf(backend)?.library;
  return (
    library && (runtime === "wasm" ? browserSlowdowns[library] : engineState(availability, library, runtime)?.slowdown)
  );
}
