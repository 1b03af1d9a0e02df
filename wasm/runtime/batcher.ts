/** Cuts a plan's operations into batches, and each batch into lanes that do not depend on each other. */

import { areSiblings, ciphertextBytesOf, isLevelled, Opcode, type Plan, peakOf, valueCount } from "#dsl";

const LONGEST_LANE = 16_384;
/**
 * Looking further ahead finds more work for an idle lane, and keeps its results in memory for longer. It goes as far as
 * these bytes, or as this share of the ciphertexts that the plan holds anyway.
 */
const LOOKAHEAD = { bytes: 2 ** 25, share: 1 / 2, leastPerLane: 16, most: 16_384 };
/** A lane that has found no work waits for at most this part of a full batch, or for one operation. */
const IDLE_SHARE = 1 / 8;

const UNMADE = 2 ** 31 - 1;

interface Lane {
  operations: number[];
  cost: number;
  /** What comes before this place in the window waits for another lane, or is taken. */
  cursor: number;
  /** What `stamps` holds for the values that it makes. */
  stamp: number;
}

export interface Batch {
  lanes: number[][];
  /** This is the estimated time of the longest lane. */
  cost: number;
}

export interface Batching {
  /** Whether a value is an input, or made by a batch that has been handed out. */
  hasMade(value: number): boolean;
  /** `allowance` is the estimated time that a lane should take. There are no lanes once the plan is done. */
  nextBatch(allowance: number): Batch;
}

/** Gives how many operations the window holds. One lane follows the plan's order, so its window costs no memory. */
function lookaheadFor(plan: Plan, laneCount: number): number {
  const { header } = plan;
  let room = LOOKAHEAD.most;
  if (isLevelled(header) && laneCount > 1)
    room = Math.max(LOOKAHEAD.bytes / ciphertextBytesOf(header.ring), LOOKAHEAD.share * peakOf(plan, () => 1));
  return Math.max(LOOKAHEAD.leastPerLane * laneCount, Math.min(room, LOOKAHEAD.most));
}

export class Batcher implements Batching {
  /** The operations that are next in the plan and in no batch yet. */
  private window: number[] = [];
  private next = 0;
  /** By value: UNMADE, or the stamp of the lane that makes it. Stamps only grow. */
  private readonly stamps: Int32Array;
  private lastStamp = 0;
  private readonly lookahead: number;

  /** `sections` is by circuit node. A batch is timed as a whole, so it keeps within one. */
  constructor(
    private readonly plan: Plan,
    private readonly costs: Float32Array,
    private readonly sections: Int32Array,
    private readonly laneCount: number,
  ) {
    const { operations } = plan;
    this.stamps = new Int32Array(valueCount(operations)).fill(UNMADE);
    operations.opcodes.forEach((opcode, index) => {
      if (opcode === Opcode.input) this.stamps[operations.resultStarts[index]] = 0;
    });
    this.lookahead = lookaheadFor(plan, laneCount);
  }

  hasMade(value: number): boolean {
    return this.stamps[value] !== UNMADE;
  }

  private refill(): void {
    const [{ opcodes, nodes, resultStarts }, sections] = [this.plan.operations, this.sections];
    this.window = this.window.filter((index) => !this.hasMade(resultStarts[index]));
    for (; this.next < opcodes.length && this.window.length < this.lookahead; this.next++) {
      if (opcodes[this.next] === Opcode.input) continue;
      if (sections[nodes[this.next]] !== sections[nodes[this.window[0] ?? this.next]]) return;
      this.window.push(this.next);
    }
  }

  /** The earliest operation whose operands are all from earlier batches or from this lane. */
  private seek(lane: Lane, firstStamp: number): number | undefined {
    const [{ operandStarts, operands, resultStarts }, { stamps, window }] = [this.plan.operations, this];
    for (; lane.cursor < window.length; lane.cursor++) {
      const index = window[lane.cursor];
      let isReady = stamps[resultStarts[index]] === UNMADE;
      for (let at = operandStarts[index]; isReady && at < operandStarts[index + 1]; at++) {
        isReady = stamps[operands[at]] < firstStamp || stamps[operands[at]] === lane.stamp;
      }
      if (isReady) return index;
    }
    return undefined;
  }

  private take(lane: Lane, index: number): void {
    const { resultStarts } = this.plan.operations;
    this.stamps.fill(lane.stamp, resultStarts[index], resultStarts[index + 1]);
    lane.operations.push(index);
    lane.cost += this.costs[index];
    lane.cursor++;
  }

  /**
   * Fills the lanes evenly, each up to `allowance` in estimated milliseconds, and always with at least one operation.
   * An allowance of zero gives exactly one.
   */
  nextBatch(allowance: number): Batch {
    this.refill();
    const firstStamp = this.lastStamp + 1;
    const lanes = Array.from(
      { length: allowance > 0 ? this.laneCount : 1 },
      (): Lane => ({ operations: [], cost: 0, cursor: 0, stamp: ++this.lastStamp }),
    );
    let limit = allowance;
    for (let open = lanes; open.length > 0; ) {
      const lane = open.reduce((a, b) => (b.cost < a.cost ? b : a));
      const index = this.seek(lane, firstStamp);
      if (index === undefined) limit = Math.min(limit, Math.max(lane.cost, allowance * IDLE_SHARE));
      // Rounding to the nearest keeps lanes of equal operations equal, and lets what is nearly free follow its operand.
      const fits = (cost: number): boolean => lane.cost + cost / 2 <= limit || (limit > 0 && cost < lane.cost / 1000);
      if (
        index === undefined ||
        lane.operations.length >= LONGEST_LANE ||
        !(lane.cost === 0 || fits(this.costs[index]))
      ) {
        open = open.filter((other) => other !== lane);
        continue;
      }
      this.take(lane, index);
      while (allowance > 0 && areSiblings(this.plan.operations, index, this.window[lane.cursor])) {
        // Siblings are rotations, and in a levelled plan operation i makes value i.
        if (this.hasMade(this.window[lane.cursor])) break;
        this.take(lane, this.window[lane.cursor]);
      }
    }
    const used = lanes.filter(({ cost }) => cost > 0);
    return { lanes: used.map((lane) => lane.operations), cost: Math.max(0, ...used.map(({ cost }) => cost)) };
  }
}
