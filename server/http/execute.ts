import { fork } from "node:child_process";
import { join } from "node:path";
import { formatMs, type Report, type RunEvent, type RunRequest } from "#dsl";
import { packageRoot } from "#engines";
import { blankReport, cancelled, ended } from "#runtime";
import { nodeHost } from "../engines/host.ts";
import type { Assignment } from "./run-process.ts";

export interface RunLimits {
  ms: number;
  memoryBytes: number;
}

export function unstartedReport({ backend }: RunRequest): Report {
  return blankReport(backend, nodeHost("native"));
}

/** Runs a request in a process of its own, and passes on every event but the report, which it returns. */
export function execute(
  request: RunRequest,
  limits: RunLimits,
  emit: (event: RunEvent) => void,
  signal: AbortSignal,
): Promise<Report> {
  // It leads a process group, so that one signal ends it and its engine together.
  const child = fork(join(packageRoot, "dist", "server", "run-process.js"), {
    detached: true,
    execArgv: [],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const partial = unstartedReport(request);
  return new Promise<Report>((resolve) => {
    const timer = setTimeout(
      () => finish(ended(partial, "failed", `The run went past the server's limit of ${formatMs(limits.ms)}.`)),
      limits.ms,
    );
    const cancel = (): void => finish(cancelled(partial));

    function finish(report: Report): void {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      child.removeAllListeners("message").removeAllListeners("exit");
      try {
        if (child.pid) process.kill(-child.pid, "SIGKILL");
      } catch {
        // The group has ended already.
      }
      resolve(report);
    }

    signal.addEventListener("abort", cancel);
    child.on("error", (error) => finish(ended(partial, "failed", `The run could not be started: ${error.message}.`)));
    child.on("exit", (status, killedBy) => {
      finish(
        ended(
          partial,
          "failed",
          `The run's process ended with ${killedBy ?? `status ${status}`}, most likely for lack of memory.`,
        ),
      );
    });
    child.on("message", (event: RunEvent) => {
      if (event.type === "report") return finish(event.report);
      if (event.type === "output") partial.outputs[event.index] = event.output;
      emit(event);
    });
    child.send({ request, memoryBytes: limits.memoryBytes } satisfies Assignment);
  });
}
