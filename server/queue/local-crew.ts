import type { RunEvent } from "#dsl";
import type { Workshop } from "../engines/workshop.ts";
import { type Assignment, Seat, type SeatFacts } from "../running/seat.ts";
import type { Crew, CrewListener } from "./crew.ts";

/** Seats on the server's own machine. Their runs die with it. */
export class LocalCrew implements Crew {
  readonly canGrow = false;
  private readonly own: Seat[];
  private readonly running = new Map<string, AbortController>();
  private listener: CrewListener | undefined;

  constructor(
    cores: number[][],
    private readonly workshop: Workshop,
  ) {
    this.own = cores.map((each) => new Seat(each, workshop));
  }

  listen(listener: CrewListener): void {
    this.listener = listener;
    this.workshop.onChange(() => listener.seatsChanged());
  }

  seats(): SeatFacts[] {
    return this.own.map((seat) => seat.facts());
  }

  trouble(): undefined {
    return undefined;
  }

  hand(assignment: Assignment, seat: string): void {
    const [about, cancellation] = [{ run: assignment.id, seat }, new AbortController()];
    const onEvents = (events: RunEvent[]): void => this.listener?.news({ ...about, type: "events", events });
    this.running.set(assignment.id, cancellation);
    this.listener?.news({ ...about, type: "started" });
    const chosen = this.own.find(({ id }) => id === seat) as Seat;
    void chosen.run(assignment, onEvents, cancellation.signal).then((report) => {
      this.running.delete(assignment.id);
      if (!cancellation.signal.aborted) this.listener?.news({ ...about, type: "finished", report });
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
    for (const seat of this.own) seat.close();
    return stopped;
  }
}
