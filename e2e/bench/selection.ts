import {
  type CompileRequest,
  type EncryptedBackend,
  GPU_BACKEND,
  isVerified,
  type Report,
  type Runtime,
  runtimeSchema,
  totalMs,
} from "#dsl";
import { recipeFor } from "#engines";
import { LocalCounterpart, PrivateSession } from "#private";
import { type Host, median, run } from "#runtime";
import type { Study } from "#studies";

export interface Selection {
  backends: EncryptedBackend[];
  studies: Study[];
  programs: number | undefined;
  /** Whether to keep the results of an earlier run that was stopped. */
  resumes: boolean;
  /** This is the commit whose plans are compared with today's. */
  revision?: string | undefined;
  /** These name the tasks to measure, where a benchmark has several. */
  only?: string[] | undefined;
  /** These say how long each parser is fuzzed, and from which seed. */
  seconds?: number | undefined;
  seed?: number | undefined;
}

export function runtimesOf({ id, library }: EncryptedBackend): Runtime[] {
  return runtimeSchema.options.filter(
    (runtime) => (runtime !== "gpu" || id === GPU_BACKEND) && typeof recipeFor({ library, runtime }) !== "string",
  );
}

/** A time means nothing unless the result was right. */
export function succeeded<T extends Report>(report: T): T {
  if (report.status === "ok") return report;
  throw new Error(`A run on ${report.backend} was ${report.status}: ${report.diagnostics.at(-1)?.message}`);
}

/** A workload's run is right if it is verified, and agrees with the reference code. */
export function isRight(report: Report): boolean {
  return isVerified(report) && report.workload?.agrees === true;
}

export async function measure(request: CompileRequest, host: Host): Promise<Report> {
  return succeeded(await run(request, host));
}

/** Makes one private run, with new keys and with the evaluator in an engine of its own. */
export function runPrivately(
  ...[request, host, hooks]: Parameters<PrivateSession["run"]>
): ReturnType<PrivateSession["run"]> {
  const session = new PrivateSession(new LocalCounterpart(host));
  return session.run(request, host, hooks).finally(() => session.close());
}

/** Gives the time from the keys to the decryption. A run that is shorter than `shortMs` is made three times. */
export async function typicalMs(runOnce: () => Promise<Report>, shortMs: number): Promise<number> {
  const once = async (): Promise<number> => totalMs(succeeded(await runOnce()).timings);
  const first = await once();
  return first < shortMs ? median([first, await once(), await once()]) : first;
}

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHeader(...titles: string[]): void {
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}

export function percent(count: number, total: number): string {
  return `${count} of ${total} (${((100 * count) / Math.max(total, 1)).toFixed(1)}%)`;
}

export function geometricMean(ratios: number[]): number {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}
