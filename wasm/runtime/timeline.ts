import { type Circuit, type Moment, type Report, sectionsOf } from "#dsl";

type Activity = "encryptMs" | "evaluateMs" | "decryptMs";

/** Entries arrive in the order of the regions that their positions lie in. */
class Ledger {
  private readonly positions: number[] = [];
  private readonly totals = [0];

  add(position: number, ms: number): void {
    this.positions.push(position);
    this.totals.push(this.total + ms);
  }

  get total(): number {
    return this.totals[this.totals.length - 1];
  }

  before(position: number): number {
    let [low, high] = [0, this.positions.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.positions[middle] < position) low = middle + 1;
      else high = middle;
    }
    return this.totals[low];
  }
}

/** Where in the program the time went, so that `tstart`/`tstop` regions can be told. */
export class Timeline {
  private readonly ledgers = { encryptMs: new Ledger(), evaluateMs: new Ledger(), decryptMs: new Ledger() };
  readonly sections: Int32Array;

  constructor(private readonly circuit: Circuit) {
    this.sections = sectionsOf(circuit);
  }

  /** `position` is a circuit node, or for decryption a print. */
  record(activity: Activity, position: number, ms: number): void {
    this.ledgers[activity].add(position, ms);
  }

  totals(): Record<Activity, number> {
    const { encryptMs, evaluateMs, decryptMs } = this.ledgers;
    return { encryptMs: encryptMs.total, evaluateMs: evaluateMs.total, decryptMs: decryptMs.total };
  }

  regions(lineOf: (offset: number) => number): Report["regions"] {
    return this.circuit.regions.map(({ span, from, to }) => {
      const spent = (activity: Activity, unit: keyof Moment): number =>
        this.ledgers[activity].before(to[unit]) - this.ledgers[activity].before(from[unit]);
      const evaluateMs = spent("evaluateMs", "nodes");
      const ms = spent("encryptMs", "nodes") + evaluateMs + spent("decryptMs", "prints");
      return { line: lineOf(span.start), endLine: lineOf(span.end), ms, evaluateMs };
    });
  }
}
