import {
  type Compiled,
  type EncryptedBackend,
  formatBytes,
  type NoiseSample,
  type Parameters,
  type Phase,
  type PhaseTimings,
  type Plan,
  type Report,
  type RunEvent,
  ringParameters,
} from "#dsl";
import type { Built, Engine } from "./engine.ts";
import type { Host } from "./host.ts";
import { noiseProbe } from "./probe.ts";
import { median, medianTimings } from "./reports.ts";
import { Scheduler } from "./scheduler.ts";
import { mismatchDiagnostic, verifyOutput } from "./verify.ts";

export interface Job extends Compiled {
  plan: Plan;
  backend: EncryptedBackend;
}

/** What the library really built, checked against the security table. A weaker ring than planned is never used. */
function builtParameters({ backend, options }: Job, built: Built, planned: Parameters): Parameters {
  if (backend.family !== "levelled") {
    if (built.ringDegree === backend.ringDegree && built.lweDimension === backend.lweDimension) return planned;
    throw new Error(`its ${backend.parameterSet} has other dimensions than the playground knows`);
  }
  const actual = ringParameters(built.ringDegree, built.primes, options.params ?? {});
  if ((actual.securityBits ?? 0) >= (planned.securityBits ?? 0)) return { ...planned, ...actual };
  throw new Error(
    `it built a ${actual.modulusBits}-bit modulus at ring degree ${built.ringDegree}, less secure than planned`,
  );
}

/** Runs a plan on an engine, as often as asked, and fills in the report as it goes. */
export class EncryptedRun {
  phase: Phase = "load";
  private readonly repeats: PhaseTimings[] = [];
  private readonly regions: Report["regions"][] = [];

  constructor(
    private readonly job: Job,
    private readonly report: Report,
    private readonly host: Host,
    private readonly emit: (event: RunEvent) => void,
  ) {}

  async runOn(engine: Engine): Promise<void> {
    const { report, job } = this;
    const count = job.options.repeat ?? 1;
    // A wrong result is what the report must show, so it is not overwritten by a repeat.
    while (this.repeats.length < count && report.status === "ok") await this.runOnce(engine, count);
    report.timings = { ...report.timings, ...medianTimings(this.repeats) };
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
  }

  private enter(phase: Phase, count: number): void {
    this.phase = phase;
    this.emit({ type: "phase", phase, ...(count > 1 && { detail: `repeat ${this.repeats.length + 1} of ${count}` }) });
  }

  private async checkMemory(engine: Engine): Promise<void> {
    const { peakMemoryBytes } = await engine.usage();
    this.report.sizes.peakMemoryBytes = peakMemoryBytes;
    const limit = this.host.limits?.memoryBytes;
    if (limit !== undefined && peakMemoryBytes > limit)
      throw new Error(`it went past the memory limit of ${formatBytes(limit)}`);
  }

  private async runOnce(engine: Engine, count: number): Promise<void> {
    const { report, job, host, emit } = this;
    this.enter("keygen", count);
    const start = host.now();
    const built = await engine.open(job.plan.header, job.options.threads ?? 1);
    report.environment = { ...report.environment, library: built.library, threads: built.threads };
    report.parameters = builtParameters(job, built, report.parameters);
    report.sizes.keyBytes = await engine.keygen();
    const keygenMs = host.now() - start;

    const noise: NoiseSample[] = [];
    if (job.options.probe) report.noise = noise;
    report.outputs = [];
    const scheduler = new Scheduler(engine, job, {
      now: () => host.now(),
      step: job.options.probe ? noiseProbe(engine, job, job.plan, noise) : undefined,
      progress: async (phase, done, total) => {
        if (done === 0) this.enter(phase, count);
        emit({ type: "progress", done, total });
        await this.checkMemory(engine);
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
    });
    await scheduler.run();
    report.sizes = { ...report.sizes, inputBytes: scheduler.inputBytes, outputBytes: scheduler.outputBytes };
    this.repeats.push({ keygenMs, ...scheduler.timeline.totals() });
    this.regions.push(scheduler.timeline.regions((offset) => job.lines.lineOf(offset)));
  }
}
