/** Compile, schedule, verify, report: the one way that a program runs. */

import {
  backendOf,
  type Compiled,
  type CompileRequest,
  compile,
  LIBRARY_NAMES,
  PHASE_NAMES,
  planHash,
  type Report,
  type RunEvent,
} from "#dsl";
import { EncryptedRun, type Job } from "./encrypted-run.ts";
import { type Connection, Engine, OUT_OF_MEMORY } from "./engine.ts";
import { type Host, type RunControl, Unavailable } from "./host.ts";
import { blankReport, cancelled, ended, messageOf } from "./reports.ts";
import { Timeline } from "./timeline.ts";
import { PINNED_TOO_SMALL, verifyOutput } from "./verify.ts";

/** The report as far as compiling fills it in. */
export function compileReport(
  request: CompileRequest,
  host: Omit<Host, "launch">,
): { report: Report; compiled?: Compiled } {
  const report = blankReport(request.backend, host);
  const library = backendOf(request.backend)?.library;
  const start = host.now();
  try {
    const target = { runtime: host.runtime, limits: host.limits, slowdown: library && host.slowdown?.(library) };
    const { summary, compiled } = compile(request, target);
    if (compiled?.plan) report.environment.planHash = planHash(compiled.plan);
    report.timings.compileMs = host.now() - start;
    return { report: { ...report, ...summary }, compiled };
  } catch (error) {
    return {
      report: ended(report, "failed", `The compiler failed, which is a fault in the playground: ${messageOf(error)}.`),
    };
  }
}

async function runEncrypted(
  job: Job,
  report: Report,
  host: Host,
  emit: (event: RunEvent) => void,
  signal?: AbortSignal,
): Promise<Report> {
  const run = new EncryptedRun(job, report, host, emit);
  let connection: Connection | undefined;
  const close = (): void => connection?.close();
  signal?.addEventListener("abort", close);
  try {
    emit({ type: "phase", phase: "load" });
    connection = await host.launch(
      job.backend.library,
      (detail) => emit({ type: "phase", phase: "load", detail }),
      signal,
    );
    signal?.throwIfAborted();
    await run.runOn(new Engine(connection));
    return report;
  } catch (error) {
    if (signal?.aborted) return cancelled(report);
    const cause = messageOf(error).replace(/\.$/, "");
    if (error instanceof Unavailable) return ended(report, "unsupported", `${cause}.`);
    const lessMemory = host.runtime === "wasm" ? " Run it on the server." : " Make the program smaller.";
    const wayOut = cause === OUT_OF_MEMORY ? lessMemory : job.prediction?.fault ? ` ${PINNED_TOO_SMALL}` : "";
    const during = PHASE_NAMES[run.phase].toLowerCase();
    return ended(report, "failed", `${LIBRARY_NAMES[job.backend.library]} failed while ${during}: ${cause}.${wayOut}`);
  } finally {
    signal?.removeEventListener("abort", close);
    close();
  }
}

/** Never rejects: whatever happens is in the report, which is also the last event. */
export async function run(request: CompileRequest, host: Host, { onEvent, signal }: RunControl = {}): Promise<Report> {
  const emit = onEvent ?? ((): void => {});
  emit({ type: "phase", phase: "compile" });
  let { report, compiled } = compileReport(request, host);
  if (compiled?.plan && compiled.backend.family !== "clear") {
    report = await runEncrypted(
      { ...compiled, plan: compiled.plan, backend: compiled.backend },
      report,
      host,
      emit,
      signal,
    );
  } else if (compiled) {
    // The cleartext run is part of compiling, so its time is in compileMs and its regions take none.
    report.outputs = compiled.expected.map((values, index) => verifyOutput(compiled, index, values));
    report.regions = new Timeline(compiled.circuit).regions((offset) => compiled.lines.lineOf(offset));
  }
  emit({ type: "report", report });
  return report;
}
