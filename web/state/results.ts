/** Ways of looking at the results on the page. */

import { useMemo } from "react";
import { optionsSchema, type Report } from "#dsl";
import { results } from "../stores/index.ts";
import type { Purpose, Result } from "../stores/results.ts";
import { isSameTask, requestOf } from "./programs.ts";

/** A link or a file with more would make a table that nobody can read. */
export const MOST_BROUGHT = 200;

export function useAllResults(): Result[] {
  return results.use(({ all }) => all);
}

export function useShownResult(): Result | undefined {
  return results.use(({ all, shown }) => all.find(({ key }) => key === shown));
}

export function useResultsWithRole(role?: Purpose["role"]): Result[] {
  const all = useAllResults();
  return useMemo(() => all.filter((result) => result.role === role), [all, role]);
}

/** The same request on the same backend, one brought and one of this tab. Failing that, the latest that is pinned. */
export function counterpartOf(result: Result, results: Result[]): Result | undefined {
  const others = results.filter(
    ({ origin, program, role }) =>
      !role &&
      (origin === "here") !== (result.origin === "here") &&
      program.backend === result.program.backend &&
      isSameTask(program, result.program),
  );
  const pinned = result.isPinned ? undefined : results.findLast(({ isPinned }) => isPinned);
  return others.findLast(({ program }) => program.runtime === result.program.runtime) ?? others.at(-1) ?? pinned;
}

/** Gives the reports for a link or a file. One that was stopped early does not name its program, so it is given it. */
export function reportsOf(results: Result[]): Report[] {
  return results.flatMap(({ report, program }) => {
    const options = report.request?.options ?? optionsSchema.safeParse(requestOf(program).options).data;
    return options ? [{ ...report, request: report.request ?? { source: program.source, options } }] : [];
  });
}
