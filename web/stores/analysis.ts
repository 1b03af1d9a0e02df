/** What the workers and the server last said about the program. Each part stays on show until the next arrives. */

import type { Availability, LibraryId, Names, Output, Summary } from "#dsl";
import type { Step } from "#runtime";
import type { Attempt } from "#workloads";
import type { Drawing } from "../charts/layout.ts";
import type { Program } from "../storage/records.ts";
import type { Analysis as Compilation, Reply } from "../workers/questions.ts";
import { ownedStore, type Readable } from "./owned.ts";

export interface AnalysisState {
  /** Its `program` can be older than the editor's. */
  compilation: Partial<Compilation> & { program?: Program };
  /** The offsets are into `source`. */
  names: { source: string; names: Names };
  /** `absence` says why there is no drawing. */
  graph: { drawing?: Drawing | undefined; absence?: string | undefined; isBusy: boolean };
  code: { code?: Reply["code"]; isBusy: boolean };
  /** The summaries are by backend. */
  ranking: { program?: Program | undefined; summaries: Record<string, { summary: Summary; program: Program }> };
  /** This is the student's latest run in a lesson, and its program. */
  attempt: { attempt?: Attempt; program?: Program };
  /** The slowdowns are measured in this tab. The server keeps its own. */
  engines: { availability: Availability[]; browserSlowdowns: Partial<Record<LibraryId, number>>; calibrating: boolean };
  /** This is a real run, step by step. `at` is an index into `steps`, and each print comes `after` so many of them. */
  recording: {
    program?: Program;
    steps: Step[];
    prints: { after: number; output: Output }[];
    at: number;
    isRecording: boolean;
    failure?: string | undefined;
    keysReused?: boolean;
  };
}

/** Each part is written by one file of web/state, which is the one that asks for it. */
export interface Analysis extends Readable<AnalysisState> {
  replace(parts: Partial<AnalysisState>): void;
  amend<Part extends keyof AnalysisState>(part: Part, change: Partial<AnalysisState[Part]>): void;
}

export function createAnalysis(): Analysis {
  const [analysis, set] = ownedStore<AnalysisState>({
    compilation: {},
    names: { source: "", names: { declared: [], mentions: [] } },
    graph: { isBusy: true },
    code: { isBusy: true },
    ranking: { summaries: {} },
    attempt: {},
    engines: { availability: [], browserSlowdowns: {}, calibrating: false },
    recording: { steps: [], prints: [], at: 0, isRecording: false },
  });
  return {
    ...analysis,
    replace: set,
    amend: (part, change) => set({ [part]: { ...analysis.get()[part], ...change } }),
  };
}
