/** Compiles one request in a new process, so that the peak memory is that compilation's and Node's alone. */

import { readFileSync } from "node:fs";
import { type CompileRequest, compile } from "#dsl";

export interface Compiling {
  ms: number;
  peakMemoryBytes: number;
  /** In the circuit or in the plan, whichever has more. */
  nodes: number;
}

process.once("message", (request: CompileRequest) => {
  const start = performance.now();
  const { status, counts } = compile(request, { runtime: "native" }).summary;
  const ms = status === "ok" ? performance.now() - start : Number.MAX_VALUE;
  // getrusage would count the memory of the process that started this one.
  const peakMemoryBytes = 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]);
  const nodes = Math.max(counts.nodes, counts.operations + counts.inputs);
  process.send?.({ ms, peakMemoryBytes, nodes } satisfies Compiling, () => process.exit());
});
