import {
  familyOf,
  formatBytes,
  inputOperations,
  inputsOf,
  layoutOf,
  type NoiseSample,
  type Output,
  type Phase,
  type PhaseTimings,
  plaintextAt,
  type Report,
  type RunEvent,
  type Scalar,
} from "#dsl";
import { ClientSide, MOST_ENCRYPTIONS } from "./client-side.ts";
import { OUT_OF_MEMORY } from "./engine.ts";
import type { Host } from "./host.ts";
import type { KeyedPool } from "./keyring.ts";
import { type Job, withHelpers } from "./keys.ts";
import { Pacer } from "./pacer.ts";
import type { Keys, Pool } from "./pool.ts";
import { noiseProbe } from "./probe.ts";
import { median, medianTimings } from "./reports.ts";
import { Scheduler, type Watcher } from "./scheduler.ts";
import { type Step, stepper } from "./stepper.ts";
import { timeLeft } from "./time-left.ts";
import { Timeline } from "./timeline.ts";
import { joinOutputs, mismatchDiagnostic, verifyOutput } from "./verify.ts";

/** Asking an engine for its memory takes a call of its own. */
const MEMORY_CHECK_MS = 250;

/** A benchmark run is both parties on one engine, as often as asked. It fills in the report as it goes. */
export class EncryptedRun {
  phase: Phase = "load";
  /** These are the parts so far of an array or a struct that is being printed. */
  private readonly printedParts: Output[] = [];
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
    if (job.options.counters) report.counters = await keyed.pool.client.count();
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

  private noteCap({ clientConnections }: Pool): void {
    const { memoryCap } = this.job.options;
    // The system caps each process apart, so only a watch holds several to one cap.
    const cap = clientConnections.length === 1 ? clientConnections[0].cap : undefined;
    if (memoryCap) this.report.memoryCap = cap ?? { bytes: memoryCap * 2 ** 20, kind: "watch" };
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
    const { report, job, host } = this;
    const threads = Math.min(job.threads, built.threads * pool.size);
    report.environment = { ...report.environment, library: built.library, threads };
    report.parameters = familyOf(job.backend).builtParameters(built, report.parameters, job.options.params ?? {});
    report.sizes.keyBytes = keyBytes;

    const noise: NoiseSample[] = [];
    if (job.options.probe) report.noise = noise;
    const probe = job.options.probe ? noiseProbe(pool, job, job.plan, noise) : undefined;
    report.outputs = [];
    const [client, timeline] = [new ClientSide(layoutOf(job, job.plan)), new Timeline(job.circuit)];
    const step = this.onStep ? stepper(pool, job, this.onStep) : probe;
    let outputBytes = 0;
    const { plan, backend, options } = job;
    const scheduler = new Scheduler(
      pool,
      { plan, backend, runtime: host.runtime, threads, hoists: options.opt !== 0, sections: timeline.sections },
      {
        now: () => host.now(),
        step,
        progress: (done, total, share) => this.progress(pool, "evaluate", done, total, share),
        timed: (node, ms) => timeline.record("evaluateMs", node, ms),
        deliver: async (references) => {
          const start = host.now();
          for (const { bytes, slots } of references.length > 0 ? await pool.decrypt(references) : []) {
            outputBytes += bytes;
            client.receive(slots);
          }
          timeline.record("decryptMs", client.next, references.length > 0 ? host.now() - start : 0);
          this.judge(client.next, client.print());
        },
      },
    );
    const inputBytes = await this.encryptAll(pool, client, timeline, step, () => scheduler.prepareAhead());
    await scheduler.run();
    report.sizes = { ...report.sizes, inputBytes, outputBytes };
    this.libraryTimes.push(scheduler.libraryMs);
    this.repeats.push({ keygenMs, ...timeline.totals() });
    this.regions.push(timeline.regions((offset) => job.lines.lineOf(offset)));
  }

  /** Each ciphertext gets the number under which the plan reads it, so nothing is serialised. Returns their size. */
  private async encryptAll(
    pool: Pool,
    client: ClientSide,
    timeline: Timeline,
    step: Watcher["step"],
    meanwhile: () => void,
  ): Promise<number> {
    const [{ job, host }, pacer] = [this, new Pacer()];
    const [{ nodes, resultStarts }, sent, inputs] = [job.plan.operations, inputOperations(job.plan), inputsOf(job)];
    const sectionOf = (index: number): number => timeline.sections[nodes[index]];
    let bytes = 0;
    await this.progress(pool, "encrypt", 0, sent.length, 0);
    for (let done = 0; done < sent.length; ) {
      const size = step ? 1 : Math.min(Math.ceil(pacer.allowance), MOST_ENCRYPTIONS);
      const batch = sent.slice(done, done + size).filter((index) => sectionOf(index) === sectionOf(sent[done]));
      const start = host.now();
      const encrypting = pool.encrypt(
        batch.map((index, i) => ({ value: resultStarts[index], slots: plaintextAt(client.layout, done + i, inputs) })),
      );
      bytes += (await Promise.all([encrypting, Promise.resolve().then(meanwhile)]))[0];
      const ms = host.now() - start;
      pacer.record(batch.length, ms);
      timeline.record("encryptMs", nodes[batch[0]], ms);
      await step?.(batch[0]);
      done += batch.length;
      await this.progress(pool, "encrypt", done, sent.length, done / sent.length);
    }
    return bytes;
  }

  private async progress(
    pool: Pool,
    phase: "encrypt" | "evaluate",
    done: number,
    total: number,
    share: number,
  ): Promise<void> {
    const { report, job, host } = this;
    if (done === 0) this.enter(phase);
    const standing = { phase, share, elapsedMs: host.now() - this.enteredAt };
    const remainingMs = report.estimate && timeLeft(report.estimate, standing, this.repeats, job.options.repeat);
    this.emit({ type: "progress", done, total, remainingMs });
    if (done === total || host.now() - this.checkedAt > MEMORY_CHECK_MS) await this.checkMemory(pool);
  }

  private judge(index: number, values: Scalar[]): void {
    const [{ report, job }, output] = [this, verifyOutput(this.job, index, values)];
    if (!output.matches && report.status === "ok") {
      report.status = "wrong";
      report.diagnostics.push(mismatchDiagnostic(job, index, output));
    }
    this.printedParts.push(output);
    if (job.circuit.prints[index].isContinued) return;
    const whole = joinOutputs(this.printedParts.splice(0));
    this.emit({ type: "output", index: report.outputs.push(whole) - 1, output: whole });
  }
}
