import { type ChildProcess, spawn } from "node:child_process";
import { join } from "node:path";
import type { GpuWish, Limits, ReadyLibrary, Report, RunEvent, RunRequest } from "#dsl";
import { packageRoot } from "#engines";
import type { EvaluationOrder } from "../private/stored.ts";
import type { Preparing } from "../private/tasks.ts";
import { pinnedTo } from "./cores.ts";
import { usageOf } from "./usage.ts";

export interface Task extends GpuWish {
  /** A check stops after compiling. */
  kind: "check" | "run";
  request: RunRequest | EvaluationOrder;
  /** A check that has this compiles for a private run, and keeps the plan. */
  preparing?: Preparing | undefined;
  limits: Limits;
  cores: number;
  slowdown: number | undefined;
  /** A check of `auto` chooses among these. */
  ready?: ReadyLibrary[] | undefined;
}

export type TaskMessage = { events: RunEvent[] } | { report: Report };

export interface Caps {
  ms: number;
  cpuMs?: number;
  memoryBytes: number;
}

/** A task was killed for passing one of its caps. */
export class Overrun extends Error {
  constructor(readonly cap: "time" | "memory") {
    super(`it went past its ${cap} limit`);
  }
}

const WATCH_MS = 100;
const IDLE_MS = 60_000;
/** A process that has grown past this is not kept for the next task, whose memory it would count against. */
const KEPT_BYTES = 192 * 2 ** 20;
/** The heap's own limit stays out of the way: the watch names the cause, and V8 would only abort. */
const NODE_FLAGS = ["--max-old-space-size=65536"];

/** Performs tasks one after another in a process that it watches. The process is kept warm, and replaced when killed. */
export class TaskProcess {
  private child: ChildProcess | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(private readonly cores: number[]) {}

  private started(): ChildProcess {
    if (this.child) return this.child;
    const script = join(packageRoot, "dist", "server", "task-child.js");
    const [command, ...args] = [...pinnedTo(this.cores), process.execPath, ...NODE_FLAGS, script];
    // It leads a process group, so that one signal ends it and its engine together.
    const child = spawn(command, args, { detached: true, stdio: ["ignore", "ignore", "ignore", "ipc"] });
    for (const ending of ["error", "exit"]) child.on(ending, () => this.child === child && this.stop());
    this.child = child;
    return child;
  }

  stop(): void {
    clearTimeout(this.idle);
    try {
      // Windows has no groups, and no native engine to leave behind.
      if (this.child?.pid) process.kill(process.platform === "win32" ? this.child.pid : -this.child.pid, "SIGKILL");
    } catch {
      // The group has ended already.
    }
    this.child = undefined;
  }

  /** Rejects with an Overrun, with the signal's reason, or with how the process died. */
  perform(
    task: Task,
    caps: Caps,
    signal: AbortSignal,
    onEvents: (events: RunEvent[]) => void = () => {},
  ): Promise<{ report: Report; cpuMs: number }> {
    clearTimeout(this.idle);
    const child = this.started();
    const usage = (): ReturnType<typeof usageOf> => usageOf(child.pid ?? 0);
    const [start, before] = [performance.now(), usage().cpuMs];
    return new Promise((resolve, reject) => {
      const release = (): void => {
        clearInterval(watch);
        signal.removeEventListener("abort", abort);
        child.off("message", receive).off("exit", exited).off("error", fail);
      };
      const fail = (error: unknown): void => {
        release();
        this.stop();
        reject(error);
      };
      const abort = (): void => fail(signal.reason);
      const exited = (status: number | null, killedBy: string | null): void =>
        fail(new Error(`its process ended with ${killedBy ?? `status ${status}`}`));
      const receive = (message: TaskMessage): void =>
        "events" in message ? onEvents(message.events) : succeed(message.report);
      const succeed = (report: Report): void => {
        const { cpuMs, memoryBytes } = usage();
        release();
        this.idle = setTimeout(() => this.stop(), IDLE_MS);
        if (memoryBytes > KEPT_BYTES) this.stop();
        resolve({ report, cpuMs: cpuMs - before });
      };
      const watch = setInterval(() => {
        const [{ cpuMs, memoryBytes }, ms] = [usage(), performance.now() - start];
        // Where the system does not tell the processor's time, the clock's stands in.
        const spent = process.platform === "linux" ? cpuMs - before : ms;
        if (memoryBytes > caps.memoryBytes) fail(new Overrun("memory"));
        else if (ms > caps.ms || spent > (caps.cpuMs ?? Number.POSITIVE_INFINITY)) fail(new Overrun("time"));
      }, WATCH_MS);
      signal.addEventListener("abort", abort);
      child.on("message", receive).on("exit", exited).on("error", fail);
      if (signal.aborted) abort();
      else child.send(task);
    });
  }
}
