/** The process of one server run. It compiles here, away from the server's event loop, and starts the engine. */

import { estimateIfBeyondLimits } from "#catalogue";
import type { RunEvent, RunRequest } from "#dsl";
import { run } from "#runtime";
import { nodeHost } from "../engines/host.ts";
import { concludeWithModes } from "../workloads/modes.ts";

export interface Assignment {
  request: RunRequest;
  memoryBytes: number;
}

const orphaned = new AbortController();
process.once("disconnect", () => orphaned.abort());
process.once("message", ({ request, memoryBytes }: Assignment) => {
  const host = nodeHost("native", memoryBytes);
  const onEvent = (event: RunEvent): unknown => process.connected && process.send?.(event);
  const estimated = estimateIfBeyondLimits(request, host);
  if (estimated) return onEvent({ type: "report", report: estimated });
  return run(request, host, {
    onEvent,
    signal: orphaned.signal,
    conclude: (...ran) => concludeWithModes(request.source, ...ran),
  });
});
