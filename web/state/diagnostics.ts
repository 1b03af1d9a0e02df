import { useMemo } from "react";
import type { Diagnostic } from "#dsl";
import { useCompilation } from "./compilation.ts";
import { isSameProgram, useProgram } from "./program.ts";
import { useRun } from "./run.ts";

export function useIsResultCurrent(): boolean {
  const [program, ran] = [useProgram(), useRun((run) => run.program)];
  return useMemo(() => ran !== undefined && isSameProgram(program, ran), [program, ran]);
}

/** The compiler's, and the print at which a run of this very program went wrong. */
export function useDiagnostics(): Diagnostic[] {
  const summary = useCompilation((compilation) => compilation.summary);
  const wrong = useRun(({ report, claimed }) => (report?.status === "wrong" && !claimed ? report : undefined));
  const isCurrent = useIsResultCurrent();
  return useMemo(() => {
    const mismatches = isCurrent ? wrong?.diagnostics.filter(({ severity }) => severity === "error") : [];
    return [...(summary?.diagnostics ?? []), ...(mismatches ?? [])];
  }, [summary, wrong, isCurrent]);
}
