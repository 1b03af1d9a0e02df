/** Times a workload's reference code in a process of its own, so that the memory is that code's and Node's alone. */

import { diagnosis, workloadOf } from "#catalogue";
import { median } from "#runtime";

export interface PlainJob {
  id: string;
  mode: "native" | "oblivious";
  given: never;
}

const [ROUNDS, ROUND_MS] = [7, 25];

process.once("message", ({ id, mode, given }: PlainJob) => {
  const workload = workloadOf(id) ?? diagnosis;
  const code = (mode === "oblivious" && workload.oblivious) || workload.reference;
  // The median leaves out the first rounds, in which the code is still being compiled.
  const rounds = Array.from({ length: ROUNDS }, () => {
    for (let calls = 1; ; calls *= 2) {
      const start = performance.now();
      for (let call = 0; call < calls; call++) code(given);
      const ms = performance.now() - start;
      if (ms >= ROUND_MS / 2) return ms / calls;
    }
  });
  process.send?.({ ms: median(rounds), peakMemoryBytes: process.memoryUsage.rss() }, () => process.exit());
});
