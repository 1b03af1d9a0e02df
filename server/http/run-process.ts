/** The process of one server run. It compiles here, away from the server's event loop, and starts the engine. */

import type { RunRequest } from "#dsl";
import { run } from "#runtime";
import { nodeHost } from "../engines/host.ts";

export interface Assignment {
  request: RunRequest;
  memoryBytes: number;
}

const orphaned = new AbortController();
process.once("disconnect", () => orphaned.abort());
process.once("message", ({ request, memoryBytes }: Assignment) =>
  run(request, nodeHost("native", memoryBytes), {
    onEvent: (event) => process.connected && process.send?.(event),
    signal: orphaned.signal,
  }),
);
