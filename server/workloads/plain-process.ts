/** Times a workload's reference code in a process of its own, so that the memory is that code's and Node's alone. */

import { diagnosis, referenceMs, workloadOf } from "#catalogue";

export interface PlainJob {
  id: string;
  mode: "native" | "oblivious";
  given: never;
}

process.once("message", ({ id, mode, given }: PlainJob) => {
  const ms = referenceMs(workloadOf(id) ?? diagnosis, mode, given);
  process.send?.({ ms, peakMemoryBytes: process.memoryUsage.rss() }, () => process.exit());
});
