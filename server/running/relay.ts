import type { RunEvent } from "#dsl";

const EVERY_MS = 250;

/** Thins a run's events to what is worth storing: the latest progress a few times a second, and each output once. */
export class Relay {
  private held: RunEvent[] = [];
  private timer: NodeJS.Timeout | undefined;
  private outputs = 0;

  constructor(private readonly send: (events: RunEvent[]) => void) {}

  add(event: RunEvent): void {
    if (event.type === "report" || (event.type === "output" && event.index < this.outputs)) return;
    if (event.type === "output") this.outputs++;
    const outdated = event.type === "progress" ? this.held.findLastIndex(({ type }) => type === "progress") : -1;
    if (outdated >= 0) this.held.splice(outdated, 1);
    this.held.push(event);
    // Compiling follows its event at once, and lets no timer fire.
    if (event.type === "phase") this.flush();
    else this.timer ??= setTimeout(() => this.flush(), EVERY_MS);
  }

  flush(): void {
    clearTimeout(this.timer);
    if (this.held.length > 0) this.send(this.held);
    [this.held, this.timer] = [[], undefined];
  }
}
