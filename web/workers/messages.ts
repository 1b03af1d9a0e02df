import type { Availability, CompileRequest, LibraryId, Report, RunEvent, Target } from "#dsl";

/** The page lists this many prints. The downloaded report has them all. */
export const SHOWN_PRINTS = 200;

export interface CompileJob {
  request: CompileRequest;
  target: Target;
}

/** Where the engines are, as far as the page knows. */
export interface EngineSource {
  base: string;
  availability: Availability[];
}

interface Running extends EngineSource {
  request: CompileRequest;
  slowdown: number | undefined;
}

export type Job = (Running & { task: "run" }) | (EngineSource & { task: "calibrate"; library: LibraryId });

/** Starts on the keys that a run would need. It has no reply. */
export type Preparation = Running & { task: "prepare" };

export interface JobResults {
  run: Report;
  calibrate: number;
}

export type JobMessage = { event: RunEvent } | { result: JobResults[Job["task"]] } | { error: string };
