/** The process that task-process.ts starts. It compiles away from the server's event loop, and starts the engines. */

import { estimateIfBeyondLimits } from "#catalogue";
import type { Report } from "#dsl";
import { compileReport, type Host, run } from "#runtime";
import { nodeHost } from "../engines/host.ts";
import { evaluateFiles, prepareFiles } from "../private/tasks.ts";
import { concludeWithModes } from "../workloads/modes.ts";
import { Relay } from "./relay.ts";
import type { Task, TaskMessage } from "./task-process.ts";

function send(message: TaskMessage): void {
  if (process.connected) process.send?.(message);
}

async function perform({
  kind,
  request,
  preparing,
  limits,
  cores,
  slowdown,
  ready = [],
  runtime = "native",
}: Task): Promise<Report> {
  const host: Host = { ...nodeHost(runtime), limits, cores, slowdown: () => slowdown, ready: () => ready };
  const relay = new Relay((events) => send({ events }));
  if ("files" in request) return evaluateFiles(request, host, (event) => relay.add(event)).finally(() => relay.flush());
  if (preparing) return prepareFiles(request, host, preparing);
  if (kind === "check") return estimateIfBeyondLimits(request, host) ?? compileReport(request, host).report;
  const report = await run(request, host, {
    onEvent: (event) => relay.add(event),
    conclude: (...ran) => concludeWithModes(request.source, ...ran),
  });
  relay.flush();
  return report;
}

// However the server died, the group that this process leads must not outlive it. The engines are in that group.
const endGroup = (): unknown => process.kill(-process.pid, "SIGKILL");
process.once("disconnect", endGroup).once("error", endGroup);
process.on("message", async (task: Task) => send({ report: await perform(task) }));
