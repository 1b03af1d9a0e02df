/** Runs a program where it asks to be run: in the tab's workers, on the server, or privately between the two. */

import { backendOf, explain, optionsSchema, type Report } from "#dsl";
import { blankReport, ended } from "#runtime";
import { whyNoEngines } from "../features.ts";
import { requestOf } from "../state/programs.ts";
import type { Program } from "../storage/records.ts";
import type { AnalysisState } from "../stores/analysis.ts";
import type { Batch, Following } from "../stores/runs.ts";
import type { JobResults } from "../workers/messages.ts";
import { runInWorker } from "./in-browser.ts";
import { browserMachine } from "./machine.ts";
import { followOnServer, submitRun } from "./on-server.ts";
import { runPrivately, whyNotPrivate } from "./privately.ts";
import { readyFor, slowdownOfLibrary } from "./ready.ts";

export function blankReportOf({ backend, runtime, isPrivate }: Program): Report {
  const machine = runtime === "wasm" ? browserMachine() : { cpu: "unknown", os: "unknown" };
  return { ...blankReport(backend, { runtime, machine }), ...(isPrivate && { private: true }) };
}

export async function carryOut(
  batch: Batch,
  following: Following,
  engines: AnalysisState["engines"],
  token: string,
): Promise<JobResults["run"]> {
  const [[program], { signal, onEvent, onAccepted, onSilence }] = [batch.programs, following];
  const request = requestOf(program);
  const { error } = optionsSchema.safeParse(request.options);
  if (error) return ended(blankReportOf(program), "invalid", explain(error).join(" "));
  const source = { base: document.baseURI, availability: engines.availability, ready: readyFor(engines, program) };
  if (program.isPrivate) {
    const obstacle = whyNotPrivate(program.backend, engines.availability);
    if (obstacle) return ended(blankReportOf(program), "unsupported", obstacle);
    return runPrivately({ request, token, ...source }, following);
  }
  if (program.runtime === "wasm") {
    const lack = program.backend !== "clear" && whyNoEngines();
    if (lack) return ended(blankReportOf(program), "unsupported", lack);
    const job = { request, slowdown: slowdownIn(engines, program), isConfirmed: batch.isConfirmed ?? false };
    return runInWorker({ task: "run", ...job, ...source }, { onEvent, signal });
  }
  const placed = program.runtime === "gpu" ? { ...request, runtime: program.runtime } : request;
  const accepted = batch.accepted ?? (await submitRun(placed, batch.reuse, token));
  onAccepted(accepted);
  return followOnServer(accepted, { onEvent, onSilence, signal });
}

export function slowdownIn(engines: AnalysisState["engines"], { backend, runtime }: Program): number | undefined {
  const library = backendOf(backend)?.library;
  return library && slowdownOfLibrary(engines, library, runtime);
}
