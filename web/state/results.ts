/** The results on the page: those of this tab's runs, and those that links and files brought. */

import { useMemo } from "react";
import { create } from "zustand";
import { optionsSchema, type Report, type WholeReport } from "#dsl";
import { isMeasuredByServer } from "../running/on-server.ts";
import type { Program } from "./draft.ts";
import { isSameProgram, isSameTask, programOf, requestOf } from "./program.ts";

export type Origin = "here" | "link" | "file";

/** A result with a role belongs to one view, and is not among those that are compared, pinned or shared. */
export interface Purpose {
  role?: "noise" | "sweep" | undefined;
  /** What a sweep varies. */
  swept?: string | undefined;
}

export interface Result extends Purpose {
  key: number;
  program: Program;
  report: Report;
  origin: Origin;
  /** Of one from elsewhere: this server has confirmed that it measured it. */
  isAttested?: boolean | undefined;
  /** It stays when the program changes. */
  isPinned: boolean;
}

/** A link or a file with more would make a table that nobody can read. */
export const MOST_BROUGHT = 200;

export const useResults = create<{ results: Result[]; shown?: number | undefined }>(() => ({ results: [] }));

export function useShownResult(): Result | undefined {
  return useResults(({ results, shown }) => results.find(({ key }) => key === shown));
}

export function useResultsWithRole(role?: Purpose["role"]): Result[] {
  const results = useResults((state) => state.results);
  return useMemo(() => results.filter((result) => result.role === role), [results, role]);
}

export function clearRole(role: Purpose["role"]): void {
  useResults.setState(({ results }) => ({ results: results.filter((result) => result.role !== role) }));
}

function nextKey(results = useResults.getState().results): number {
  return 1 + Math.max(0, ...results.map(({ key }) => key));
}

export function changeResult(key: number, change: Partial<Result>): void {
  useResults.setState(({ results }) => ({
    results: results.map((result) => (result.key === key ? { ...result, ...change } : result)),
  }));
}

export function removeResult(key: number): void {
  useResults.setState(({ results }) => ({ results: results.filter((result) => result.key !== key) }));
}

/** Unless they are pinned, it replaces its own earlier result, and any of another program. */
export function addOwnResult(program: Program, report: Report, { role, swept }: Purpose): void {
  const isReplaced = (old: Result): boolean =>
    !isSameTask(old.program, program) || (old.origin === "here" && isSameProgram(old.program, program));
  const results = useResults.getState().results.filter((old) => role || old.role || old.isPinned || !isReplaced(old));
  const result: Result = { key: nextKey(results), program, report, origin: "here", isPinned: false, role, swept };
  useResults.setState({ results: [...results, result], ...(!role && { shown: result.key }) });
}

/** Only a digest goes to the server. Without an answer, the result remains a claim. */
function askServerAbout({ key, report }: Result): void {
  void isMeasuredByServer(report).then((isAttested) => {
    // Its key may be another's by now.
    if (isAttested && useResults.getState().results.some((each) => each.report === report))
      changeResult(key, { isAttested });
  });
}

/** A link replaces what is not pinned, and a file adds to it. One that is not of the `opened` program is pinned. */
export function bringResults(reports: WholeReport[], origin: "link" | "file", opened: Program): void {
  const first = nextKey();
  const brought = reports.map((report, i): Result => {
    const program = programOf({ ...report.request, backend: report.backend }, report.runtime);
    return { key: first + i, program, report, origin, isPinned: !isSameTask(program, opened) };
  });
  const isAgain = (old: Result): boolean =>
    old.origin !== "here" && reports.some((report) => JSON.stringify(report) === JSON.stringify(old.report));
  const stays = (old: Result): boolean => !isAgain(old) && (old.isPinned || origin === "file");
  useResults.setState(({ results }) => ({ results: [...results.filter(stays), ...brought], shown: brought[0]?.key }));
  for (const result of brought) askServerAbout(result);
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

/** For a link or a file. One that was stopped early does not name its program, so it is given it. */
export function reportsOf(results: Result[]): Report[] {
  return results.flatMap(({ report, program }) => {
    const options = report.request?.options ?? optionsSchema.safeParse(requestOf(program).options).data;
    return options ? [{ ...report, request: report.request ?? { source: program.source, options } }] : [];
  });
}
