/**
 * Cuts a plan on bits into waves of operations that do not depend on each other. Every bootstrap takes about the same
 * time, so Hu's rule fits: of those that are ready, take the ones with the longest path to the end.
 */

import { type Family, Opcode, type Plan, peakOf, readerCounts } from "#dsl";
import type { Batch, Batching } from "./batcher.ts";
import { MinHeap } from "./min-heap.ts";

export interface WaveShape {
  /** This many bootstraps take no longer than one. */
  workers: number;
  /** A device takes a wave as one lane. Otherwise each worker has its own. */
  isOneLane: boolean;
  /** Where the plan is wide enough, each worker gets at least this many at once. */
  share: number;
  /** Working ahead of the plan's order may keep this many more ciphertexts alive. */
  mostAhead: number;
}

/** Once the memory for working ahead is spent, a wave still draws on this many operations from the first that is left. */
const NEAR = 1024;
const LONGEST_FREE_LANE = 4096;
/** A key in the heap of paths is an operation's index, less this for each bootstrap on its path. */
const PER_BOOTSTRAP = 2 ** 27;

/** The readers of value v are `readers` from `starts[v]` up to `starts[v + 1]`. */
function readersOf({ operations }: Plan, counts: Int32Array): { starts: Int32Array; readers: Int32Array } {
  const { operands, operandStarts, opcodes } = operations;
  const [starts, readers] = [new Int32Array(counts.length + 1), new Int32Array(operands.length)];
  for (let value = 0; value < counts.length; value++) starts[value + 1] = starts[value] + counts[value];
  const next = starts.slice();
  for (let index = 0; index < opcodes.length; index++)
    for (let at = operandStarts[index]; at < operandStarts[index + 1]; at++) readers[next[operands[at]]++] = index;
  return { starts, readers };
}

export class WaveBatcher implements Batching {
  /** These are by operation. A path counts the bootstraps from the operation to the end of its section. */
  private readonly weights: Uint8Array;
  private readonly paths: Int32Array;
  private readonly unmadeOperands: Int32Array;
  /** These are by value. */
  private readonly isMade: Uint8Array;
  private readonly readsLeft: Int32Array;
  private readonly edges: ReturnType<typeof readersOf>;
  /** Each ready bootstrap is in both heaps. One that has been taken is dropped when it comes to the top. */
  private readonly byPath = new MinHeap();
  private readonly byIndex = new MinHeap();
  /** These are ready, and take no bootstrap. */
  private readonly free: number[] = [];
  private readyCount = 0;
  /** The section ends before this operation, and has this many bootstraps left. */
  private end = 0;
  private work = 0;
  private alive = 0;
  private readonly mostAlive: number;

  /** `sections` is by circuit node. A batch is timed as a whole, so it keeps within one. */
  constructor(
    private readonly plan: Plan,
    private readonly costs: Float32Array,
    private readonly sections: Int32Array,
    { blindRotations }: Pick<Family, "blindRotations">,
    private readonly shape: WaveShape,
  ) {
    const { opcodes, operandStarts } = plan.operations;
    this.weights = opcodes.map(blindRotations);
    this.paths = new Int32Array(opcodes.length);
    this.unmadeOperands = this.paths.map((_, index) => operandStarts[index + 1] - operandStarts[index]);
    this.readsLeft = readerCounts({ ...plan, outputs: [] });
    this.isMade = new Uint8Array(this.readsLeft.length);
    this.edges = readersOf(plan, this.readsLeft);
    this.mostAlive = peakOf(plan, () => 1) + shape.mostAhead;
    opcodes.forEach((opcode, index) => {
      if (opcode !== Opcode.input) return;
      this.take(index);
      this.release(index);
    });
  }

  hasMade(value: number): boolean {
    return this.isMade[value] === 1;
  }

  private enterNextSection(): void {
    const [{ opcodes, nodes, resultStarts }, { paths, edges }] = [this.plan.operations, this];
    while (opcodes[this.end] === Opcode.input) this.end++;
    const first = this.end;
    const belongs = (index: number): boolean =>
      opcodes[index] === Opcode.input || this.sections[nodes[index]] === this.sections[nodes[first]];
    while (this.end < opcodes.length && belongs(this.end)) this.end++;
    for (let index = this.end - 1; index >= first; index--) {
      if (opcodes[index] === Opcode.input) continue;
      for (let at = edges.starts[resultStarts[index]]; at < edges.starts[resultStarts[index + 1]]; at++)
        paths[index] = Math.max(paths[index], paths[edges.readers[at]]);
      paths[index] += this.weights[index];
      this.work += this.weights[index];
      if (this.unmadeOperands[index] === 0) this.markReady(index);
    }
  }

  private markReady(index: number): void {
    if (this.weights[index] === 0) {
      this.free.push(index);
      return;
    }
    this.readyCount++;
    this.byIndex.push(index);
    this.byPath.push(index - PER_BOOTSTRAP * this.paths[index]);
  }

  /** Gives the ready bootstrap on top of a heap. There must be one. */
  private firstOf(heap: MinHeap): number {
    for (; ; heap.pop()) {
      const key = heap.top as number;
      const index = key - PER_BOOTSTRAP * Math.floor(key / PER_BOOTSTRAP);
      if (!this.hasMade(this.plan.operations.resultStarts[index])) return index;
    }
  }

  private take(index: number): void {
    const { operands, operandStarts, resultStarts } = this.plan.operations;
    for (let at = operandStarts[index]; at < operandStarts[index + 1]; at++)
      if (--this.readsLeft[operands[at]] === 0) this.alive--;
    for (let value = resultStarts[index]; value < resultStarts[index + 1]; value++) {
      this.isMade[value] = 1;
      if (this.readsLeft[value] > 0) this.alive++;
    }
    this.work -= this.weights[index];
  }

  /** Lets the readers of an operation's results go in the next batch. */
  private release(index: number): void {
    const [{ resultStarts }, { starts, readers }] = [this.plan.operations, this.edges];
    for (let at = starts[resultStarts[index]]; at < starts[resultStarts[index + 1]]; at++)
      if (--this.unmadeOperands[readers[at]] === 0 && readers[at] < this.end) this.markReady(readers[at]);
  }

  /** What takes no bootstrap goes by itself, so that what waits for it can be in the very next wave. */
  private freeLane(): number[] {
    const lane: number[] = [];
    while (this.free.length > 0 && lane.length < LONGEST_FREE_LANE) {
      const index = this.free.pop() as number;
      lane.push(index);
      this.take(index);
      this.release(index);
    }
    return lane;
  }

  /**
   * A wave moves the longest path on by one step, however wide it is. So it is no wider than the rest of the section is
   * on average, which saves the other work for the steps that would have nothing beside them. While that is plenty, the
   * plan's own order is kept, since it prints sooner and holds less.
   */
  private wave(allowance: number): number[] {
    const [{ workers, isOneLane, share }, critical] = [this.shape, this.firstOf(this.byPath)];
    const most = isOneLane ? share : Math.max(share, Math.floor(allowance / this.costs[critical]));
    const slack = this.work / (workers * this.paths[critical]);
    let size = Math.min(this.readyCount, workers * Math.max(1, Math.min(most, Math.floor(slack))));
    if (size > workers && !isOneLane) size -= size % workers;
    const [wave, near] = [[] as number[], this.firstOf(this.byIndex) + Math.max(NEAR, workers * share)];
    while (wave.length < size) {
      const isFull = this.alive >= this.mostAlive;
      const index = this.firstOf(isFull || slack >= 2 * most ? this.byIndex : this.byPath);
      if (isFull && index >= near) break;
      wave.push(index);
      this.take(index);
    }
    this.readyCount -= wave.length;
    for (const index of wave) this.release(index);
    return wave;
  }

  nextBatch(allowance: number): Batch {
    if (this.readyCount + this.free.length === 0) this.enterNextSection();
    const isFree = this.free.length > 0 || this.readyCount === 0;
    const operations = isFree ? this.freeLane() : this.wave(allowance).sort((a, b) => this.costs[b] - this.costs[a]);
    const count = Math.min(operations.length, isFree || this.shape.isOneLane ? 1 : this.shape.workers);
    const [lanes, loads] = [Array.from({ length: count }, (): number[] => []), new Array<number>(count).fill(0)];
    for (const index of operations) {
      const lightest = loads.indexOf(Math.min(...loads));
      lanes[lightest].push(index);
      loads[lightest] += this.costs[index];
    }
    return { lanes, cost: Math.max(0, ...loads) };
  }
}
