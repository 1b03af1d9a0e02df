/** The results on the page: those of this tab's runs, and those that links and files brought. */

import type { Report, WholeReport } from "#dsl";
import type { Program } from "../state/draft.ts";
import { isSameProgram, isSameTask, programOf } from "../state/programs.ts";
import { ownedStore, type Readable } from "./owned.ts";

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
  /** The result is from elsewhere, and this server has confirmed that it measured it. */
  isAttested?: boolean | undefined;
  /** It stays when the program changes. */
  isPinned: boolean;
}

interface ResultsState {
  all: Result[];
  /** This is the key of the one in the Result view. */
  shown?: number | undefined;
}

export interface Results extends Readable<ResultsState> {
  /** Puts these in place of all, as a reload or a new lesson does. */
  restore(all: Result[], shown?: number): void;
  show(key: number): void;
  change(key: number, change: Partial<Result>): void;
  remove(key: number): void;
  clearRole(role: Purpose["role"]): void;
  /** Unless they are pinned, it replaces its own earlier result, and any of another program. */
  addOwn(program: Program, report: Report, purpose: Purpose): void;
  /** A link replaces what is not pinned, and a file adds to it. One that is not of the `opened` program is pinned. */
  bring(reports: WholeReport[], origin: "link" | "file", opened: Program): void;
}

/** `isMeasuredByServer` sends only a digest. Without its answer, a result from elsewhere remains a claim. */
export function createResults(isMeasuredByServer: (report: Report) => Promise<boolean>): Results {
  const [results, set] = ownedStore<ResultsState>({ all: [] });
  const those = (stays: (result: Result) => unknown): Result[] => results.get().all.filter(stays);
  const nextKey = (all: Result[]): number => 1 + Math.max(0, ...all.map(({ key }) => key));
  const change: Results["change"] = (key, changed) =>
    set({ all: results.get().all.map((result) => (result.key === key ? { ...result, ...changed } : result)) });

  async function askServerAbout({ key, report }: Result): Promise<void> {
    const isAttested = await isMeasuredByServer(report);
    // Its key may be another's by now.
    if (isAttested && those((each) => each.report === report).length > 0) change(key, { isAttested });
  }

  return {
    ...results,
    restore: (all, shown) => set({ all, shown }),
    show: (shown) => set({ shown }),
    change,
    remove: (key) => set({ all: those((result) => result.key !== key) }),
    clearRole: (role) => set({ all: those((result) => result.role !== role) }),
    addOwn(program, report, { role, swept }) {
      const isReplaced = (old: Result): boolean =>
        !isSameTask(old.program, program) || (old.origin === "here" && isSameProgram(old.program, program));
      const kept = those((old) => role || old.role || old.isPinned || !isReplaced(old));
      const result: Result = { key: nextKey(kept), program, report, origin: "here", isPinned: false, role, swept };
      set({ all: [...kept, result], ...(!role && { shown: result.key }) });
    },
    bring(reports, origin, opened) {
      const first = nextKey(results.get().all);
      const brought = reports.map((report, i): Result => {
        const program = programOf({ ...report.request, backend: report.backend }, report.runtime);
        return { key: first + i, program, report, origin, isPinned: !isSameTask(program, opened) };
      });
      const isAgain = (old: Result): boolean =>
        old.origin !== "here" && reports.some((report) => JSON.stringify(report) === JSON.stringify(old.report));
      const kept = those((old) => !isAgain(old) && (old.isPinned || origin === "file"));
      set({ all: [...kept, ...brought], shown: brought[0]?.key });
      for (const result of brought) void askServerAbout(result);
    },
  };
}
