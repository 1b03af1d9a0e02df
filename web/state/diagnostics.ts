import { useMemo } from "react";
import type { Diagnostic } from "#dsl";
import { useCompilation } from "./compilation.ts";
import { isSameProgram, useProgram } from "./program.ts";
import { type Result, useResults } from "./results.ts";

/** The latest that was measured for this tab of the very program in the editor. */
export function useCurrentResult(): Result | undefined {
  const [program, results] = [useProgram(), useResults((state) => state.results)];
  return useMemo(
    () =>
      results.findLast((result) => result.origin === "here" && !result.role && isSameProgram(result.program, program)),
    [program, results],
  );
}

/** The compiler's, and the print at which a run of this very program went wrong. */
export function useDiagnostics(): Diagnostic[] {
  const [summary, report] = [useCompilation((compilation) => compilation.summary), useCurrentResult()?.report];
  return useMemo(() => {
    const mismatches =
      report?.status === "wrong" ? report.diagnostics.filter(({ severity }) => severity === "error") : [];
    return [...(summary?.diagnostics ?? []), ...mismatches];
  }, [summary, report]);
}
