/** Drives engines through a plan: in batches, freeing each value at its last use, and decrypting prints as they come. */

import {
  areSiblings,
  engineOpcode,
  familyOf,
  immediatesOf,
  Opcode,
  operationCosts,
  plaintextOf,
  type Runtime,
  readerCounts,
  type Scalar,
} from "#dsl";
import { Batcher } from "./batcher.ts";
import { type EngineOperation, type Lane, laneOf, lastUse } from "./engine.ts";
import type { Job } from "./keys.ts";
import { Pacer } from "./pacer.ts";
import type { Pool } from "./pool.ts";
import { Printer } from "./printer.ts";
import { Timeline } from "./timeline.ts";

const MOST_INPUTS = 4096;

export interface Watcher {
  now(): number;
  /** After each batch. `share` is of the phase's estimated work. It throws to end the run. */
  progress(phase: "encrypt" | "evaluate", done: number, total: number, share: number): Promise<void>;
  output(index: number, values: Scalar[]): void;
  /** If given, operations go one at a time, and this sees each one's results while they exist. It is not timed. */
  step?: ((index: number) => Promise<void>) | undefined;
}

/** A batch, ready to send. */
interface Prepared {
  indices: number[];
  lanes: Lane[];
  cost: number;
  /** To free after it: what nothing reads, and what several lanes read for the last time. */
  leftovers: number[];
  /** The prints that it completes, with what must be decrypted for each. */
  prints: number[][];
}

export class Scheduler {
  readonly timeline: Timeline;
  inputBytes = 0;
  outputBytes = 0;
  libraryMs = 0;
  /** By value: how many operations and decryptions have yet to read it. */
  private readonly uses: Int32Array;
  private readonly printer: Printer;
  private readonly batcher: Batcher;
  private readonly costs: Float32Array;

  constructor(
    private readonly pool: Pool,
    private readonly job: Job,
    private readonly where: { runtime: Runtime; threads: number },
    private readonly watcher: Watcher,
  ) {
    const { plan, backend, circuit } = job;
    this.timeline = new Timeline(circuit);
    this.uses = readerCounts({ ...plan, outputs: [] });
    this.printer = new Printer(plan, this.uses);
    this.costs = operationCosts(plan, familyOf(backend), where.runtime);
    this.batcher = new Batcher(plan, this.costs, this.timeline.sections, where.threads);
  }

  /** The pool has its keys already, and is left with no ciphertext. */
  async run(): Promise<void> {
    const { opcodes } = this.job.plan.operations;
    const inputs = [...opcodes.keys()].filter((index) => opcodes[index] === Opcode.input);
    await this.encryptAll(inputs);
    await this.print(this.claimPrints());
    await this.evaluateAll(opcodes.length - inputs.length);
  }

  private async encryptAll(inputs: number[]): Promise<void> {
    const [{ watcher, timeline }, { plan, circuit }, pacer] = [this, this.job, new Pacer()];
    const { nodes, resultStarts } = plan.operations;
    await watcher.progress("encrypt", 0, inputs.length, 0);
    for (let done = 0; done < inputs.length; ) {
      const size = watcher.step ? 1 : Math.min(Math.ceil(pacer.allowance), MOST_INPUTS);
      const section = timeline.sections[nodes[inputs[done]]];
      const batch = inputs.slice(done, done + size).filter((index) => timeline.sections[nodes[index]] === section);
      const plaintexts = batch.map((index) => ({
        value: resultStarts[index],
        slots: plaintextOf(plan, index, circuit.inputs),
      }));
      const start = watcher.now();
      this.inputBytes += await this.pool.encrypt(plaintexts);
      const ms = watcher.now() - start;
      pacer.record(batch.length, ms);
      timeline.record("encryptMs", nodes[batch[0]], ms);
      await watcher.step?.(batch[0]);
      const unread = plaintexts.map(({ value }) => value).filter((value) => this.uses[value] === 0);
      if (unread.length > 0) await this.pool.free(unread);
      done += batch.length;
      await watcher.progress("encrypt", done, inputs.length, done / inputs.length);
    }
  }

  /** Each batch is prepared while the engine works on the one before. All of that counts as evaluation. */
  private async evaluateAll(total: number): Promise<void> {
    const [watcher, pool, pacer] = [this.watcher, this.pool, new Pacer(this.where.threads)];
    const allowance = (): number => (watcher.step ? 0 : pacer.allowance);
    const { opcodes } = this.job.plan.operations;
    const wholeCost = this.costs.reduce((sum, cost, index) => (opcodes[index] === Opcode.input ? sum : sum + cost), 0);
    await watcher.progress("evaluate", 0, total, 0);
    let [start, spent] = [watcher.now(), 0];
    for (let [batch, done] = [this.prepare(allowance()), 0]; done < total; start = watcher.now()) {
      const [libraryMs, next] = await Promise.all([
        pool.evaluate(batch.lanes),
        Promise.resolve().then(() => this.prepare(allowance())),
      ]);
      if (!watcher.step && batch.leftovers.length > 0) await pool.free(batch.leftovers);
      const ms = watcher.now() - start;
      pacer.record(batch.cost, ms);
      this.libraryMs += libraryMs;
      this.timeline.record("evaluateMs", this.job.plan.operations.nodes[batch.indices[0]], ms);
      await watcher.step?.(batch.indices[0]);
      if (watcher.step && batch.leftovers.length > 0) await pool.free(batch.leftovers);
      await this.print(batch.prints);
      done += batch.indices.length;
      for (const index of batch.indices) spent += this.costs[index];
      await watcher.progress("evaluate", done, total, done === total ? 1 : spent / wholeCost);
      batch = next;
    }
  }

  private prepare(allowance: number): Prepared {
    const [{ plan }, { uses }] = [this.job, this];
    const { operations } = plan;
    const { opcodes, operands, operandStarts, resultStarts } = operations;
    const { lanes, cost } = this.batcher.nextBatch(allowance);
    const leftovers: number[] = [];
    // By value: the last lane that read it, or −1 once two have.
    const readers = new Map<number, number>();
    const use = (value: number, lane: number): number => {
      const isShared = lanes.length > 1 && (readers.get(value) ?? lane) !== lane;
      if (lanes.length > 1) readers.set(value, isShared ? -1 : lane);
      if (--uses[value] > 0) return value;
      if (isShared) leftovers.push(value);
      return isShared ? value : lastUse(value);
    };
    const encoded = lanes.map((indices, lane) => {
      const steps: EngineOperation[] = [];
      indices.forEach((index, i) => {
        const step: EngineOperation = {
          opcode: engineOpcode(opcodes[index]),
          operands: [],
          results: [],
          ...immediatesOf(plan, index),
        };
        for (let at = operandStarts[index]; at < operandStarts[index + 1]; at++)
          step.operands.push(use(operands[at], lane));
        for (let value = resultStarts[index]; value < resultStarts[index + 1]; value++) {
          step.results.push(value);
          if (uses[value] === 0) leftovers.push(value);
        }
        const sibling = this.job.options.opt !== 0 && areSiblings(operations, index, indices[i - 1]) && steps.pop();
        if (sibling) step.results.unshift(...sibling.results);
        if (sibling) step.integers.unshift(...sibling.integers);
        steps.push(step);
      });
      return laneOf(steps);
    });
    return { indices: lanes.flat(), lanes: encoded, cost, leftovers, prints: this.claimPrints() };
  }

  private claimPrints(): number[][] {
    return this.printer.claim((value) => this.batcher.hasMade(value));
  }

  private async print(prints: number[][]): Promise<void> {
    const { watcher, printer } = this;
    for (const references of prints) {
      const [index, start] = [printer.next, watcher.now()];
      const decrypted = references.length > 0 ? await this.pool.decrypt(references) : [];
      this.timeline.record("decryptMs", index, references.length > 0 ? watcher.now() - start : 0);
      for (const { bytes } of decrypted) this.outputBytes += bytes;
      watcher.output(index, printer.print(references, decrypted));
    }
  }
}
