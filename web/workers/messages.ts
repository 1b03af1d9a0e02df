import type { Availability, CompileRequest, LibraryId, Report, RunEvent } from "#dsl";
import type { Step } from "#runtime";

/** The page lists this many prints. The exported report has them all. */
export const SHOWN_PRINTS = 200;

/** Where the engines are, as far as the page knows. */
export interface EngineSource {
  base: string;
  availability: Availability[];
}

interface Running extends EngineSource {
  request: CompileRequest;
  slowdown: number | undefined;
}

export type Job =
  /** Unless the user has confirmed it, one that is too big for a tab is held back. */
  | (Running & { task: "run"; isConfirmed: boolean })
  | (Running & { task: "steps"; makesNewKeys: boolean })
  /** A study's run gets an engine of its own, with nothing else under way. */
  | (Running & { task: "measure" })
  | (EngineSource & { task: "calibrate"; library: LibraryId });

/** Starts on the keys that a run would need. It has no reply. */
export type Preparation = Running & { task: "prepare" };

export interface JobResults {
  run: Report | { heldBack: string };
  steps: Report;
  measure: Report;
  calibrate: number;
}

export type JobMessage = { event: RunEvent } | { step: Step } | { result: JobResults[Job["task"]] } | { error: string };
