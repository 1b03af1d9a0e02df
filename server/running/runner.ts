import { randomBytes } from "node:crypto";
import type { EngineState, GpuWish, Report, RunEvent, RunRequest } from "#dsl";
import { blankReport, ended, type Host, messageOf } from "#runtime";
import type { EngineBuilder } from "../engines/builder.ts";
import { nodeMachine } from "../engines/host.ts";
import { compilerLimits, limitText, type ServerLimits } from "../limits.ts";
import type { EvaluationOrder } from "../private/stored.ts";
import { ENGINE_NAMES, type EngineName, engineIdOf, engineNameOf, type Need } from "./engine-names.ts";
import { Overrun, TaskProcess } from "./task-process.ts";
import { busyMs } from "./usage.ts";

export interface RunnerFacts {
  id: string;
  cores: number;
  machine: Host["machine"];
  engines: Record<EngineName, EngineState>;
}

export interface Assignment extends GpuWish {
  id: string;
  request: RunRequest | EvaluationOrder;
  limits: ServerLimits;
}

/** The system counts time in hundredths of a second, which says too little of a shorter run. */
const LEAST_WATCHED_MS = 1000;

const NOT_THE_FIRST: EngineState = { state: "unavailable", detail: "A machine's card is its first runner's." };

export function canRun({ engines }: RunnerFacts, need: Need): boolean {
  const name = engineNameOf(need);
  return !name || engines[name].state === "ready";
}

/** The report of a run that gave none of its own. */
export function unrunReport({ backend, runtime = "native" }: Need, status: Report["status"], message: string): Report {
  return ended(blankReport(backend, { runtime, machine: nodeMachine() }), status, message);
}

/** Some cores of this machine, on which one run goes at a time. */
export class Runner {
  readonly id = randomBytes(8).toString("hex");
  isBusy = false;
  private readonly process: TaskProcess;

  constructor(
    private readonly cores: number[],
    private readonly builder: EngineBuilder,
    /** Only one runner of a machine has its card, so that no run there disturbs another. */
    private readonly hasCard: boolean,
    /** A worker that has the server's vault at another path than the server does finds it here. */
    private readonly vaultFolder?: string,
  ) {
    this.process = new TaskProcess(cores);
  }

  private stateOf(name: EngineName): EngineState {
    return name === "gpu" && !this.hasCard ? NOT_THE_FIRST : this.builder.stateOf(engineIdOf(name));
  }

  facts(): RunnerFacts {
    const states = ENGINE_NAMES.map((name) => [name, this.stateOf(name)]);
    return { id: this.id, cores: this.cores.length, machine: nodeMachine(), engines: Object.fromEntries(states) };
  }

  /** It never rejects. Once the signal has aborted, the report means nothing. */
  async run(
    { request, limits, runtime }: Assignment,
    onEvents: (events: RunEvent[]) => void,
    signal: AbortSignal,
  ): Promise<Report> {
    const [need, cores] = [{ backend: request.backend, runtime }, this.cores.length];
    const name = engineNameOf(need);
    const slowdown = name && this.stateOf(name).slowdown;
    const own = "files" in request ? { ...request, folder: this.vaultFolder ?? request.folder } : request;
    const task = { kind: "run", request: own, limits: compilerLimits(limits), cores, slowdown, runtime } as const;
    const [start, busyBefore] = [performance.now(), busyMs(this.cores)];
    this.isBusy = true;
    try {
      const caps = { ms: limits.time, memoryBytes: limits.memory };
      const { report, cpuMs } = await this.process.perform(task, caps, signal, onEvents);
      const [ms, othersMs] = [performance.now() - start, Math.max(0, busyMs(this.cores) - busyBefore - cpuMs)];
      const watched = ms >= LEAST_WATCHED_MS && busyBefore > 0 && { othersShare: Math.min(1, othersMs / (ms * cores)) };
      return { ...report, environment: { ...report.environment, cores, ...watched } };
    } catch (error) {
      const cause =
        error instanceof Overrun
          ? `it went past the server's ${error.cap} limit of ${limitText(limits, error.cap)}. Make the program smaller`
          : messageOf(error);
      return unrunReport(need, "failed", `The run was stopped: ${cause}.`);
    } finally {
      this.isBusy = false;
    }
  }

  close(): void {
    this.process.stop();
  }
}
