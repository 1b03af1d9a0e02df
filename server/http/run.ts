import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { Report, RunEvent } from "#dsl";

export function unguessable(): string {
  return randomBytes(16).toString("hex");
}

/** One server run, and everything that it has said so far. */
export class Run {
  state: "queued" | "running" | "finished" = "queued";
  report: Report | undefined;
  readonly cancelToken = unguessable();
  readonly cancellation = new AbortController();
  private readonly events: { id: number; event: RunEvent }[] = [];
  private readonly arrivals = new EventEmitter().setMaxListeners(0);
  private lastId = 0;

  constructor(readonly id = unguessable()) {}

  emit(event: RunEvent): void {
    if (this.state === "finished") return;
    if (event.type === "report") [this.state, this.report] = ["finished", event.report];
    // A long run reports progress thousands of times, and only the latest matters.
    if (event.type === "progress" && this.events.at(-1)?.event.type === "progress") this.events.pop();
    this.events.push({ id: ++this.lastId, event });
    this.arrivals.emit("event");
  }

  /** Whether a client that has seen the event `id` has seen the report. */
  endsAt(id: number): boolean {
    return this.state === "finished" && id === this.lastId;
  }

  /** The events after `seen`, as they come, up to the report. */
  async *follow(seen: number, signal: AbortSignal): AsyncGenerator<{ id: number; event: RunEvent }> {
    // A run that was read back from disk has only its report, whatever ids the client saw before.
    for (let last = Math.min(seen, this.lastId - Number(this.state === "finished")); !this.endsAt(last); ) {
      const unseen = this.events.slice(this.events.findLastIndex(({ id }) => id <= last) + 1);
      if (unseen.length === 0) await once(this.arrivals, "event", { signal });
      yield* unseen;
      last = unseen.at(-1)?.id ?? last;
    }
  }
}
