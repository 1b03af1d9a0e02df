/** Drives any engine through a plan: in batches, freeing each value at its last use, and decrypting prints as they come. */

import {
  type Circuit,
  type EncryptedBackend,
  immediatesOf,
  Opcode,
  operandsAt,
  type Plan,
  plaintextOf,
  printedValues,
  type Scalar,
  valueCount,
  wiresOf,
} from "#dsl";
import { type Engine, type EngineOperation, lastUse } from "./engine.ts";
import { Pacer, weightOf } from "./pacer.ts";
import { Timeline } from "./timeline.ts";

export interface Watcher {
  now(): number;
  /** After each batch. It throws to end the run. */
  progress(phase: "encrypt" | "evaluate", done: number, total: number): Promise<void>;
  output(index: number, values: Scalar[]): void;
  /** If given, operations go one at a time, and this sees each one's results while they exist. It is not timed. */
  step?: ((index: number) => Promise<void>) | undefined;
}

export class Scheduler {
  readonly timeline: Timeline;
  inputBytes = 0;
  outputBytes = 0;
  /** By value: how many operations and prints have yet to read it. */
  private readonly uses: Int32Array;
  private readonly printWires: number[][];
  private printed = 0;

  constructor(
    private readonly engine: Engine,
    private readonly job: { plan: Plan; circuit: Circuit; backend: EncryptedBackend },
    private readonly watcher: Watcher,
  ) {
    const { operations, outputs } = job.plan;
    this.timeline = new Timeline(job.circuit);
    this.printWires = outputs.map(wiresOf);
    this.uses = new Int32Array(valueCount(operations));
    for (const values of [operations.operands, ...this.printWires]) for (const value of values) this.uses[value]++;
  }

  /** The engine has its keys already. */
  async run(): Promise<void> {
    const { opcodes } = this.job.plan.operations;
    const [inputs, others]: number[][] = [[], []];
    opcodes.forEach((opcode, index) => {
      (opcode === Opcode.input ? inputs : others).push(index);
    });
    await this.inBatches("encrypt", inputs, (batch) => this.encrypt(batch));
    await this.printBefore(others[0] ?? opcodes.length);
    await this.inBatches("evaluate", others, (batch) => this.evaluate(batch));
  }

  private async inBatches(
    phase: "encrypt" | "evaluate",
    indices: number[],
    send: (batch: number[]) => Promise<number>,
  ): Promise<void> {
    const {
      plan: { operations },
      backend,
    } = this.job;
    const pacer = new Pacer();
    await this.watcher.progress(phase, 0, indices.length);
    for (let start = 0, end = 0; start < indices.length; start = end) {
      let weight = 0;
      for (; end < indices.length && !(this.watcher.step && end > start); end++) {
        const next = weightOf(operations.opcodes[indices[end]], backend);
        if (
          !pacer.admits(end - start, weight + next) ||
          !this.timeline.canShareBatch(operations, indices[start], indices[end])
        )
          break;
        weight += next;
      }
      const batch = indices.slice(start, end);
      // Whether anything reads a result is known now, before the batch itself uses some up.
      const unread = batch.flatMap((index) => this.resultsOf(index)).filter((value) => this.uses[value] === 0);
      const ms = await send(batch);
      pacer.record(weight, ms);
      this.timeline.record(`${phase}Ms`, operations.nodes[batch[0]], ms);
      await this.watcher.step?.(batch[0]);
      if (unread.length > 0) await this.engine.free(unread);
      if (phase === "evaluate") await this.printBefore(indices[end] ?? operations.opcodes.length);
      await this.watcher.progress(phase, end, indices.length);
    }
  }

  private resultsOf(index: number): number[] {
    const { resultStarts } = this.job.plan.operations;
    return Array.from({ length: resultStarts[index + 1] - resultStarts[index] }, (_, i) => resultStarts[index] + i);
  }

  private use(value: number): number {
    return --this.uses[value] === 0 ? lastUse(value) : value;
  }

  private async timed<T>(call: () => Promise<T>): Promise<[result: T, ms: number]> {
    const start = this.watcher.now();
    return [await call(), this.watcher.now() - start];
  }

  private async encrypt(batch: number[]): Promise<number> {
    const { plan, circuit } = this.job;
    const plaintexts = batch.map((index) => ({
      value: this.resultsOf(index)[0],
      slots: plaintextOf(plan, index, circuit.inputs),
    }));
    const [bytes, ms] = await this.timed(() => this.engine.encrypt(plaintexts));
    this.inputBytes += bytes;
    return ms;
  }

  private async evaluate(batch: number[]): Promise<number> {
    const { plan } = this.job;
    const operations = batch.map(
      (index): EngineOperation => ({
        opcode: plan.operations.opcodes[index],
        operands: Array.from(operandsAt(plan.operations, index), (value) => this.use(value)),
        results: this.resultsOf(index),
        ...immediatesOf(plan, index),
      }),
    );
    return (await this.timed(() => this.engine.evaluate(operations)))[1];
  }

  /** Decrypts, in the program's order, the prints that need no operation from `next` on. */
  private async printBefore(next: number): Promise<void> {
    const { plan } = this.job;
    const isMade = (value: number): boolean => value < plan.operations.resultStarts[next];
    for (; this.printWires[this.printed]?.every(isMade); this.printed++) {
      const wires = this.printWires[this.printed];
      const references = wires.map((wire) => this.use(wire));
      const [decrypted, ms] = wires.length > 0 ? await this.timed(() => this.engine.decrypt(references)) : [[], 0];
      this.timeline.record("decryptMs", this.printed, ms);
      for (const { bytes } of decrypted) this.outputBytes += bytes;
      const slots = new Map(wires.map((wire, i) => [wire, decrypted[i].slots]));
      this.watcher.output(
        this.printed,
        printedValues(plan, plan.outputs[this.printed], (wire) => slots.get(wire) ?? []),
      );
    }
  }
}
