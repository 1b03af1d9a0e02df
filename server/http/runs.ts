import { mkdirSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { backendOf, type Report, type RunRequest, reportSchema } from "#dsl";
import { cancelled, ended, messageOf } from "#runtime";
import type { Workshop } from "../engines/workshop.ts";
import { execute, type RunLimits, unstartedReport } from "./execute.ts";
import { Run } from "./run.ts";

export const SERVER_RUN_LIMITS: RunLimits = { ms: 15 * 60_000, memoryBytes: 8 * 2 ** 30 };
export const MOST_UNFINISHED = 256;
const FINISHED_IN_MEMORY = 256;

export interface RunsSettings {
  workshop: Workshop;
  /** Each finished run's report is kept here as `<id>.json`. */
  dataDir?: string | undefined;
  limits?: RunLimits | undefined;
}

/** Takes runs one at a time, in order, so that none disturbs another's timings. */
export class Runs {
  private readonly unfinished = new Map<string, Run>();
  private readonly finished = new Map<string, Run>();
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly settings: RunsSettings) {
    if (settings.dataDir) mkdirSync(settings.dataDir, { recursive: true });
  }

  /** Undefined when the queue is full. */
  submit(request: RunRequest): Run | undefined {
    if (this.unfinished.size >= MOST_UNFINISHED) return undefined;
    const run = new Run();
    this.unfinished.set(run.id, run);
    run.emit({ type: "phase", phase: "queued" });
    const { signal } = run.cancellation;
    // A queued run ends at once. One that is running is stopped by `execute`.
    signal.addEventListener(
      "abort",
      () => run.state === "queued" && this.finish(run, cancelled(unstartedReport(request))),
    );
    this.carryOut(run, request).catch((error) => {
      if (!signal.aborted) this.finish(run, ended(unstartedReport(request), "failed", messageOf(error)));
    });
    return run;
  }

  private async carryOut(run: Run, request: RunRequest): Promise<void> {
    const { workshop, limits = SERVER_RUN_LIMITS } = this.settings;
    const { signal } = run.cancellation;
    const library = backendOf(request.backend)?.library;
    // Waiting for a build takes no turn, so runs on engines that are ready go ahead.
    const waiting = (detail: string): void => run.emit({ type: "phase", phase: "queued", detail });
    const engine = library && (await workshop.settled({ library, runtime: "native" }, waiting, signal));
    if (engine?.state === "failed") throw new Error(`The engine could not be built. ${engine.detail}`);
    const mine = this.turn.then(async () => {
      if (signal.aborted) return;
      run.state = "running";
      await this.finish(run, await execute(request, limits, (event) => run.emit(event), signal));
    });
    this.turn = mine.catch(() => {});
    await mine;
  }

  private async finish(run: Run, report: Report): Promise<void> {
    const { dataDir } = this.settings;
    if (dataDir) {
      await writeFile(join(dataDir, `${run.id}.json`), JSON.stringify(report)).catch((error) => {
        console.error(`A report could not be stored: ${messageOf(error)}`);
      });
    }
    run.emit({ type: "report", report });
    this.unfinished.delete(run.id);
    this.finished.set(run.id, run);
    if (this.finished.size > FINISHED_IN_MEMORY) this.finished.delete(this.finished.keys().next().value ?? "");
  }

  async find(id: string): Promise<Run | undefined> {
    const { dataDir } = this.settings;
    const known = this.unfinished.get(id) ?? this.finished.get(id);
    if (known || !dataDir || !/^[\da-f]{32}$/.test(id)) return known;
    const stored = await readFile(join(dataDir, `${id}.json`), "utf8").catch(() => undefined);
    if (stored === undefined) return undefined;
    const run = new Run(id);
    run.emit({ type: "report", report: reportSchema.parse(JSON.parse(stored)) });
    return run;
  }

  async cancelAll(): Promise<void> {
    for (const run of this.unfinished.values()) run.cancellation.abort();
    await this.turn;
  }
}
