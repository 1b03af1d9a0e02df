import type { Compiled, PlainMode, Report } from "#dsl";
import { median } from "#runtime";
import { concludeWorkload, givenTo, recognise } from "./conclusion.ts";
import type { Workload } from "./workload.ts";

const [ROUNDS, ROUND_MS] = [7, 25];

/** Times one call of a workload's reference code. One that has no branch on a secret is its own oblivious form. */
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

/** Adds the modes without encryption, timed on this very thread, where their memory cannot be told. */
export function concludeTimed(source: string, unfinished: Report, compiled: Compiled): Report {
  const [report, recognised] = [concludeWorkload(source, unfinished, compiled), recognise(source, unfinished.backend)];
  if (!report.workload || !recognised) return report;
  const timed = (mode: "native" | "oblivious"): PlainMode => ({
    ms: referenceMs(recognised.workload, mode, givenTo(recognised, compiled)),
    peakMemoryBytes: 0,
  });
  const native = timed("native");
  const modes = { native, oblivious: recognised.workload.oblivious ? timed("oblivious") : native };
  return { ...report, workload: { ...report.workload, modes } };
}
