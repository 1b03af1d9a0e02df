/**
 * Self-clocked fair queueing (Golestani, 1994). Each client has a clock that advances by the time that its runs take,
 * and the run that would end first by its client's clock goes first. So clients share the time evenly, a short run
 * passes long ones, and a long one is passed only until the others have had as much time as it needs.
 */

export interface Waiting {
  client: string;
  submittedAt: number;
  costMs: number;
}

/** Runs that are all short take turns one for one. */
const LEAST_COST_MS = 1000;

function charge(ms: number): number {
  return Math.max(ms, LEAST_COST_MS);
}

export class FairScheduler {
  /** The clock of the client that was served last. A client who has just come starts from it. */
  private now = 0;
  private served = 0;
  private readonly clients = new Map<string, { clock: number; lastServed: number }>();

  private standingOf(client: string): { clock: number; lastServed: number } {
    const standing = this.clients.get(client) ?? { clock: this.now, lastServed: 0 };
    this.clients.set(client, standing);
    return standing;
  }

  /** `active` are the clients with a run under way. The rest are forgotten once they owe nothing. */
  order<Run extends Waiting>(waiting: Run[], active: Set<string>): Run[] {
    const present = new Set([...active, ...waiting.map(({ client }) => client)]);
    for (const [client, { clock }] of this.clients)
      if (!present.has(client) && (clock <= this.now || present.size === 0)) this.clients.delete(client);
    // Within one client, a run is passed only by those that could have ended before it.
    const idealEnd = ({ submittedAt, costMs }: Run): number => submittedAt + charge(costMs);
    const clocks = new Map<string, number>();
    const tagged = waiting
      .toSorted((a, b) => idealEnd(a) - idealEnd(b))
      .map((run) => {
        const { clock, lastServed } = this.standingOf(run.client);
        const end = (clocks.get(run.client) ?? clock) + charge(run.costMs);
        clocks.set(run.client, end);
        return { run, end, lastServed };
      });
    return tagged.sort((a, b) => a.end - b.end || a.lastServed - b.lastServed).map(({ run }) => run);
  }

  start({ client, costMs }: Waiting): void {
    const standing = this.standingOf(client);
    standing.clock += charge(costMs);
    standing.lastServed = ++this.served;
    this.now = Math.max(this.now, standing.clock);
  }

  /** A client pays for the time by which its run passed its estimate. */
  end({ client, costMs }: Waiting, tookMs: number): void {
    this.standingOf(client).clock += Math.max(0, tookMs - charge(costMs));
  }
}
