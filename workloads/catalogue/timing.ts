import { median } from "#runtime";
import type { Workload } from "./workload.ts";

const [ROUNDS, ROUND_MS] = [7, 25];

/** Of one call of a workload's reference code. One that has no branch on a secret is its own oblivious form. */
export function referenceMs(workload: Workload, mode: "native" | "oblivious", given: never): number {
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
  return median(rounds);
}
