import type {
  Accepted,
  Availability,
  CompileRequest,
  LibraryId,
  ReadyLibrary,
  Report,
  RunEvent,
  RunRequest,
  TransferProgress,
} from "#dsl";
import type { Step } from "#runtime";

/** The page lists this many prints. The exported report has them all. */
export const SHOWN_PRINTS = 200;

/** Where the engines are, as far as the page knows. */
export interface EngineSource {
  base: string;
  availability: Availability[];
  /** `auto` chooses among these. */
  ready?: ReadyLibrary[];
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

export interface PrivateJob extends EngineSource {
  request: CompileRequest;
  token: string;
}

/** One of the last two ends the job. */
export type PrivateMessage =
  | { event: RunEvent }
  | { sent: RunRequest }
  | { transfer: TransferProgress }
  | { accepted: Accepted }
  | { isSilent: true }
  | { report: Report }
  | { error: string; code: string | undefined };

/** The report comes as a job's result, and not among its events. */
export function isShown(event: RunEvent): boolean {
  return event.type === "output" ? event.index < SHOWN_PRINTS : event.type !== "report";
}
