import { NO_COUNTS, type PhaseTimings, REPORT_FORMAT, type Report } from "#dsl";
import packageJson from "#package" with { type: "json" };
import type { Host } from "./host.ts";

export const VERSION: string = packageJson.version;

/** The report of a run before anything has happened. */
export function blankReport(backend: string, { runtime, machine }: Pick<Host, "runtime" | "machine">): Report {
  return {
    format: REPORT_FORMAT,
    status: "ok",
    backend,
    runtime,
    outputs: [],
    diagnostics: [],
    counts: NO_COUNTS,
    parameters: {},
    timings: { compileMs: 0, keygenMs: 0, encryptMs: 0, evaluateMs: 0, decryptMs: 0 },
    regions: [],
    sizes: { keyBytes: 0, inputBytes: 0, outputBytes: 0, peakMemoryBytes: 0 },
    environment: { playground: VERSION, ...machine, threads: 1 },
  };
}

/** Any status but `ok` comes with its cause. */
export function ended(report: Report, status: Report["status"], message: string): Report {
  return { ...report, status, diagnostics: [...report.diagnostics, { severity: "error", message }] };
}

export function cancelled(report: Report): Report {
  return ended(report, "cancelled", "The run was cancelled.");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function medianTimings(repeats: PhaseTimings[]): PhaseTimings {
  const of = (phase: keyof PhaseTimings): number => median(repeats.map((timings) => timings[phase]));
  return {
    keygenMs: of("keygenMs"),
    encryptMs: of("encryptMs"),
    evaluateMs: of("evaluateMs"),
    decryptMs: of("decryptMs"),
  };
}
