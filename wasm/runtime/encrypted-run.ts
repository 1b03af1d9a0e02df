import {
  familyOf,
  formatBytes,
  type NoiseSample,
  type Phase,
  type PhaseTimings,
  type Report,
  type RunEvent,
} from "#dsl";
import { OUT_OF_MEMORY } from "./engine.ts";
import type { Host } from "./host.ts";
import type { KeyedPool } from "./keyring.ts";
import { type Job, withHelpers } from "./keys.ts";
import type { Keys, Pool } from "./pool.ts";
import { noiseProbe } from "./probe.ts";
import { median, medianTimings } from "./reports.ts";
import { Scheduler } from "./scheduler.ts";
import { type Step, stepper } from "./stepper.ts";
import { timeLeft } from "./time-left.ts";
import { mismatchDiagnostic, verifyOutput } from "./verify.ts";

/** Asking an engine for its memory takes a call of its own. */
const MEMORY_CHECK_MS = 250;

/** Runs a plan on an engine, as often as asked, and fills in the report as it goes. */
export class EncryptedRun {
  phase: Phase = "load";
  private readonly repeats: PhaseTimings[] = [];
  private readonly libraryTimes: number[] = [];
  private enteredAt = 0;
  private checkedAt = Number.NEGATIVE_INFINITY;
  private readonly regions: Report["regions"][] = [];

  constructor(
    private readonly job: Job,
    private readonly report: Report,
    private readonly host: Host,
    private readonly emit: (event: RunEvent) => void,
    private readonly onStep?: (step: Step) => Promise<void>,
  ) {}

  /** Each repeat after the first has new keys. Returns the last. */
  async runWith(first: KeyedPool): Promise<KeyedPool> {
    const { report, job, host } = this;
    const count = job.options.repeat ?? 1;
    let keyed = first;
    for (;;) {
      const keys = await withHelpers(keyed, job, host).finally(() => this.noteCap(first.pool));
      await this.runOnce(keyed.pool, keys);
      // A wrong result is what the report must show, so it is not overwritten by a repeat.
      if (this.repeats.length === count || report.status !== "ok") break;
      this.enter("keygen");
      keyed = { pool: keyed.pool, keys: keyed.pool.makeKeys(job.plan.header, job.threads, () => host.now()) };
    }
    report.timings = { ...report.timings, ...medianTimings(this.repeats), libraryMs: median(this.libraryTimes) };
    if (job.options.counters) report.counters = (await keyed.pool.connection?.count?.()) ?? {};
    if (count > 1) report.repeats = this.repeats;
    report.regions = this.regions[0].map((region, i) => {
      const of = (key: "ms" | "evaluateMs"): number => median(this.regions.map((all) => all[i][key]));
      return { ...region, ms: of("ms"), evaluateMs: of("evaluateMs") };
    });
    const asked = job.options.threads ?? 1;
    if (report.environment.threads < asked) {
      report.diagnostics.push({
        severity: "note",
        message: `This ran on ${report.environment.threads} of the ${asked} threads asked for.`,
      });
    }
    return keyed;
  }

  private noteCap({ connection }: Pool): void {
    const { memoryCap } = this.job.options;
    if (memoryCap) this.report.memoryCap = connection?.cap ?? { bytes: memoryCap * 2 ** 20, kind: "watch" };
  }

  enter(phase: Phase): void {
    const count = this.job.options.repeat ?? 1;
    [this.phase, this.enteredAt] = [phase, this.host.now()];
    this.emit({ type: "phase", phase, ...(count > 1 && { detail: `repeat ${this.repeats.length + 1} of ${count}` }) });
  }

  private async checkMemory(pool: Pool): Promise<void> {
    const peakMemoryBytes = await pool.peakMemoryBytes();
    this.checkedAt = this.host.now();
    this.report.sizes.peakMemoryBytes = peakMemoryBytes;
    const cap = this.report.memoryCap;
    if (cap?.kind === "watch" && peakMemoryBytes > cap.bytes) throw new Error(OUT_OF_MEMORY);
    const limit = this.host.limits?.memoryBytes;
    if (limit !== undefined && peakMemoryBytes > limit)
      throw new Error(`it went past the memory limit of ${formatBytes(limit)}`);
  }

  private async runOnce(pool: Pool, { built, keyBytes, keygenMs }: Keys): Promise<void> {
    const { report, job, host, emit } = this;
    const threads = Math.min(job.threads, built.threads * pool.size);
    report.environment = { ...report.environment, library: built.library, threads };
    report.parameters = familyOf(job.backend).builtParameters(built, report.parameters, job.options.params ?? {});
    report.sizes.keyBytes = keyBytes;

    const noise: NoiseSample[] = [];
    if (job.options.probe) report.noise = noise;
    const probe = job.options.probe ? noiseProbe(pool, job, job.plan, noise) : undefined;
    report.outputs = [];
    const scheduler = new Scheduler(
      pool,
      job,
      { runtime: host.runtime, threads },
      {
        now: () => host.now(),
        step: this.onStep ? stepper(pool, job, this.onStep) : probe,
        progress: async (phase, done, total, share) => {
          if (done === 0) this.enter(phase);
          const standing = { phase, share, elapsedMs: host.now() - this.enteredAt };
          const remainingMs = report.estimate && timeLeft(report.estimate, standing, this.repeats, job.options.repeat);
          emit({ type: "progress", done, total, remainingMs });
          if (done === total || host.now() - this.checkedAt > MEMORY_CHECK_MS) await this.checkMemory(pool);
        },
        output(index, values) {
          const output = verifyOutput(job, index, values);
          report.outputs.push(output);
          if (!output.matches && report.status === "ok") {
            report.status = "wrong";
            report.diagnostics.push(mismatchDiagnostic(job, index, output));
          }
          emit({ type: "output", index, output });
        },
      },
    );
    await scheduler.run();
    report.sizes = { ...report.sizes, inputBytes: scheduler.inputBytes, outputBytes: scheduler.outputBytes };
    this.libraryTimes.push(scheduler.libraryMs);
    this.repeats.push({ keygenMs, ...scheduler.timeline.totals() });
    this.regions.push(scheduler.timeline.regions((offset) => job.lines.lineOf(offset)));
  }
}
