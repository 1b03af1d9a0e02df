import { LRUCache } from "lru-cache";
import { type Diagnostic, formatMs, type Report, type RunRequest, totalMs } from "#dsl";
import { ended, messageOf } from "#runtime";
import { compilerLimits, limitText, type ServerLimits } from "../limits.ts";
import { unrunReport } from "../running/runner.ts";
import { Overrun, type Task, TaskProcess } from "../running/task-process.ts";

/** This is the backend that `auto` took, with the note that says why. */
export interface Choice {
  backend: string;
  notes: Diagnostic[];
}

export type Verdict = { refusal: Report } | { costMs: number; planHash: string | undefined; choice?: Choice };

export interface Check {
  client: string;
  /** Called when its turn comes, so that waiting requests stay on disk. A private run's program is `preparing`. */
  load(): Pick<Task, "cores" | "slowdown" | "ready" | "preparing" | "runtime"> & { request: RunRequest; hash: string };
  done(verdict: Verdict): void;
  /** This is told what `load` or `done` threw. */
  failed(error: unknown): void;
  /** This is called in place of `done` if the check was aborted while it ran, once it can write no more files. */
  discard?(): Promise<void>;
  signal: AbortSignal;
}

interface Tier {
  process: TaskProcess;
  cpuMs: number;
  /** These are by client, in the order of their turns. */
  waiting: Map<string, Check[]>;
  isBusy: boolean;
}

/** A program that needs longer starts again in the slow tier, and holds up no small one. */
const QUICK_CPU_MS = 1500;
/** On a crowded machine, a second of the processor may take this many on the clock. */
const CLOCK_FACTOR = 20;
const REMEMBERED = 512;

/**
 * Compiles each request before it joins the queue, to refuse what cannot run and to learn how long the rest takes. It
 * has the engines' priority: at a lower one it would starve beside them, and no new run could take its turn.
 */
export class Checker {
  private readonly quick: Tier;
  private readonly slow: Tier;
  /** A class sends the same program many times. */
  private readonly accepted = new LRUCache<string, Verdict>({ max: REMEMBERED });

  constructor(
    cores: number[],
    private readonly limits: ServerLimits,
  ) {
    const tierOf = (cpuMs: number): Tier => ({
      process: new TaskProcess(cores),
      cpuMs,
      waiting: new Map(),
      isBusy: false,
    });
    this.quick = tierOf(Math.min(QUICK_CPU_MS, limits["compile-time"]));
    this.slow = tierOf(limits["compile-time"]);
  }

  add(check: Check, tier = this.quick): void {
    tier.waiting.set(check.client, [...(tier.waiting.get(check.client) ?? []), check]);
    if (!tier.isBusy) void this.work(tier);
  }

  private async work(tier: Tier): Promise<void> {
    tier.isBusy = true;
    // A client that has more goes to the back of the map, and this loop comes to it again.
    for (const [client, [check, ...rest]] of tier.waiting) {
      tier.waiting.delete(client);
      if (rest.length > 0) tier.waiting.set(client, rest);
      if (!check.signal.aborted) await this.settle(check, tier).catch(check.failed);
    }
    tier.isBusy = false;
  }

  private async settle(check: Check, tier: Tier): Promise<void> {
    const verdict = await this.verdictOf(check, tier);
    if (check.signal.aborted) return check.discard?.();
    if (verdict) check.done(verdict);
    else this.add(check, this.slow);
  }

  /** Returns undefined if it needs the slow tier. */
  private async verdictOf({ load, signal }: Check, tier: Tier): Promise<Verdict | undefined> {
    const { limits, accepted } = this;
    const { hash, ...given } = load();
    const { request, cores, slowdown, ready, preparing, runtime } = given;
    const need = { backend: request.backend, runtime };
    const key = `${hash} ${runtime} ${cores} ${slowdown} ${JSON.stringify(ready)}`;
    if (accepted.has(key) && !preparing) return accepted.get(key);
    try {
      const task: Task = { ...given, kind: "check", limits: compilerLimits(limits) };
      const caps = { cpuMs: tier.cpuMs, ms: CLOCK_FACTOR * tier.cpuMs, memoryBytes: limits["compile-memory"] };
      // A quick check outlasts its cancelled run. Starting a process takes longer than most checks, so on a busy
      // server each would be cancelled in turn while the process started, and none would end.
      const stopsIt = tier === this.slow ? signal : new AbortController().signal;
      const { report, cpuMs } = await tier.process.perform(task, caps, stopsIt);
      const verdict = this.judge(report, request, cpuMs);
      if ("costMs" in verdict && !preparing) accepted.set(key, verdict);
      return verdict;
    } catch (error) {
      if (!(error instanceof Overrun))
        return { refusal: unrunReport(need, "failed", `The compiler was stopped: ${messageOf(error)}.`) };
      if (error.cap === "time" && tier.cpuMs < this.slow.cpuMs) return undefined;
      const limit = `${error.cap} limit of ${limitText(limits, `compile-${error.cap}`)}`;
      const message = `Compiling went past the server's ${limit}. Make the program smaller.`;
      return { refusal: unrunReport(need, "invalid", message) };
    }
  }

  private judge(report: Report, { backend, options: { repeat = 1 } }: RunRequest, compileMs: number): Verdict {
    if (report.status !== "ok") return { refusal: report };
    const ms = report.estimate ? repeat * totalMs(report.estimate) : 0;
    const choice = backend !== report.backend && { backend: report.backend, notes: report.diagnostics.slice(-1) };
    if (ms <= this.limits.time)
      return { costMs: ms + compileMs, planHash: report.environment.planHash, ...(choice && { choice }) };
    const wayOut = repeat > 1 ? "Ask for fewer repeats" : "Make the program smaller, or run it from the command line";
    const message = `This would take about ${formatMs(ms)}, past the server's time limit of ${limitText(this.limits, "time")}. ${wayOut}.`;
    return { refusal: ended(report, "unsupported", message) };
  }

  close(): void {
    for (const { process } of [this.quick, this.slow]) process.stop();
  }
}
