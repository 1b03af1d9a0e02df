import type { RunEvent } from "#dsl";
import type { EngineBuilder } from "../engines/builder.ts";
import { type Assignment, Runner, type RunnerFacts } from "../running/runner.ts";
import type { PoolListener, RunnerPool } from "./runner-pool.ts";

/** Runners on the server's own machine. Their runs die with it. */
export class LocalRunners implements RunnerPool {
  readonly canGrow = false;
  private readonly own: Runner[];
  private readonly running = new Map<string, AbortController>();
  private listener: PoolListener | undefined;

  constructor(
    cores: number[][],
    private readonly builder: EngineBuilder,
  ) {
    this.own = cores.map((each, index) => new Runner(each, builder, index === 0));
  }

  listen(listener: PoolListener): void {
    this.listener = listener;
    this.builder.onChange(() => listener.runnersChanged());
  }

  runners(): RunnerFacts[] {
    return this.own.map((runner) => runner.facts());
  }

  trouble(): undefined {
    return undefined;
  }

  hand(assignment: Assignment, runner: string): void {
    const [about, cancellation] = [{ run: assignment.id, runner }, new AbortController()];
    const onEvents = (events: RunEvent[]): void => this.listener?.updated({ ...about, type: "events", events });
    this.running.set(assignment.id, cancellation);
    this.listener?.updated({ ...about, type: "started" });
    const chosen = this.own.find(({ id }) => id === runner) as Runner;
    void chosen.run(assignment, onEvents, cancellation.signal).then((report) => {
      this.running.delete(assignment.id);
      if (!cancellation.signal.aborted) this.listener?.updated({ ...about, type: "finished", report });
    });
  }

  adopt(): boolean {
    return false;
  }

  cancel({ id }: { id: string }): void {
    this.running.get(id)?.abort();
  }

  async close(): Promise<string[]> {
    const stopped = [...this.running.keys()];
    for (const cancellation of this.running.values()) cancellation.abort();
    for (const runner of this.own) runner.close();
    return stopped;
  }
}
