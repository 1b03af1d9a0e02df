/**
 * TFHE-rs would compute a lookup that is too noisy or out of range without complaint, and get it wrong. So the range
 * and the noise of every value are worked out again here, from the finished plan alone.
 */

import { Column } from "../../common/column.ts";
import { type Body, Opcode, type Operations, valueCount, WITHIN_DIGIT } from "../../plan/plan.ts";
import type { LookupLimits } from "./lookup.ts";

/** A parameter set must allow this much, for a plan's indices and its printed digits. */
export type Demand = Pick<LookupLimits, "capacity" | "squaredNorm">;

class Analysis {
  /** These are by value. */
  readonly least: Int16Array;
  readonly most: Int16Array;
  private readonly makers: Int32Array;
  /** By operation: the range of its sum. */
  readonly lowest: Int16Array;
  readonly highest: Int16Array;
  /** By operation: where a combination's fresh and bootstrapped values start in `sources`, each with its weight. */
  private readonly sourceStarts: Int32Array;
  private readonly sources = new Column(Int32Array);
  private readonly weights: Int32Array;
  private readonly touched: number[] = [];

  constructor(
    private readonly operations: Operations,
    private readonly capacity: number,
  ) {
    const [values, count] = [valueCount(operations), operations.opcodes.length];
    [this.least, this.most] = [new Int16Array(values), new Int16Array(values)];
    [this.lowest, this.highest] = [new Int16Array(count), new Int16Array(count)];
    [this.makers, this.weights] = [new Int32Array(values), new Int32Array(values)];
    this.sourceStarts = new Int32Array(count + 1);
  }

  /** Gives where one of a lookup's tables starts among the arguments. */
  private tableStart(index: number, table: number): number {
    const { argumentStarts, operandStarts, resultStarts } = this.operations;
    const first = argumentStarts[index] + operandStarts[index + 1] - operandStarts[index] + 2;
    return (
      first + table * (((argumentStarts[index + 1] - first) / (resultStarts[index + 1] - resultStarts[index])) | 0)
    );
  }

  /** Gives a lookup's result at an index. A rotation by a negative index reads the table from its end, negated. */
  private entry(index: number, table: number, at: number): number {
    const [all, start] = [this.operations.arguments, this.tableStart(index, table)];
    if (at >= 0) return all[start + at];
    // A plan can store more entries than the set has room for, and must then mean the same either way.
    const entry = all[this.tableStart(index, table + 1) + at];
    return entry === all[start + this.capacity + at] ? -entry : Number.NaN;
  }

  private weightIn(index: number, value: number): number {
    const { operandStarts, operands, argumentStarts, arguments: all } = this.operations;
    let weight = 0;
    for (let at = operandStarts[index]; at < operandStarts[index + 1]; at++)
      if (operands[at] === value) weight += all[argumentStarts[index] + 1 + at - operandStarts[index]];
    return weight;
  }

  private addNoise(value: number, weight: number): void {
    const maker = this.makers[value];
    if (this.operations.opcodes[maker] !== Opcode.combine) {
      this.touched.push(value);
      this.weights[value] += weight;
      return;
    }
    for (let at = this.sourceStarts[maker]; at < this.sourceStarts[maker + 1]; at += 2)
      this.addNoise(this.sources.at(at), weight * this.sources.at(at + 1));
  }

  /** Gives the variance of what has been added, and with `keeps` records what it is made of. */
  private takeNoise(keeps: boolean): number {
    let noise = 0;
    for (let value = this.touched.pop(); value !== undefined; value = this.touched.pop()) {
      const weight = this.weights[value];
      this.weights[value] = 0;
      noise += weight * weight;
      if (keeps && weight !== 0) this.sources.push(value);
      if (keeps && weight !== 0) this.sources.push(weight);
    }
    return noise;
  }

  noiseOf(value: number): number {
    this.addNoise(value, 1);
    return this.takeNoise(false);
  }

  /** Lists what a value can be. A table's multiples and an input's leave gaps in their ranges. */
  private possible(value: number): number[] {
    const [{ opcodes, resultStarts }, maker] = [this.operations, this.makers[value]];
    const all: number[] = [];
    if (opcodes[maker] === Opcode.lookup) {
      for (let at = this.lowest[maker]; at <= this.highest[maker]; at++) {
        const entry = this.entry(maker, value - resultStarts[maker], at);
        if (!all.includes(entry)) all.push(entry);
      }
      return all;
    }
    const step = opcodes[maker] === Opcode.input ? this.most[value] & -this.most[value] : 1;
    for (let each = this.least[value]; each <= this.most[value]; each += step) all.push(each);
    return all;
  }

  /**
   * Narrows a combination that has both a lookup's result and some of that lookup's operands, as b + c·(a − b) has. For
   * each index, it finds the least and the most that the other terms add up to.
   */
  private narrow(index: number, lookup: number, result: number): void {
    const { operandStarts, operands, argumentStarts, resultStarts, arguments: all } = this.operations;
    const own = operands.subarray(operandStarts[lookup], operandStarts[lookup + 1]);
    if (own.every((value) => this.weightIn(index, value) === 0) || new Set(own).size < own.length) return;
    let [low, high] = [[all[argumentStarts[index]]], [all[argumentStarts[index]]]];
    for (const value of own) {
      const [stride, weight] = [this.weightIn(lookup, value), this.weightIn(index, value)];
      const from = stride > 0 ? this.least[value] : this.most[value];
      const length = low.length + Math.abs(stride) * (this.most[value] - this.least[value]);
      const [lower, higher] = [1, -1].map((sign) => new Array<number>(length).fill(sign * 2 ** 20));
      for (const each of this.possible(value)) {
        for (let [at, to] = [0, stride * (each - from)]; at < low.length; at++, to++) {
          lower[to] = Math.min(lower[to], low[at] + weight * each);
          higher[to] = Math.max(higher[to], high[at] + weight * each);
        }
      }
      [low, high] = [lower, higher];
    }
    let [least, most] = [2 ** 20, -(2 ** 20)];
    const weight = this.weightIn(index, result);
    for (let at = 0; at < low.length; at++) {
      const entry = weight * this.entry(lookup, result - resultStarts[lookup], this.lowest[lookup] + at);
      [least, most] = [Math.min(least, low[at] + entry), Math.max(most, high[at] + entry)];
    }
    for (const value of new Set(operands.subarray(operandStarts[index], operandStarts[index + 1]))) {
      if (value === result || own.includes(value)) continue;
      const ends = [this.least[value], this.most[value]].map((end) => end * this.weightIn(index, value));
      [least, most] = [least + Math.min(...ends), most + Math.max(...ends)];
    }
    const value = resultStarts[index];
    [this.least[value], this.most[value]] = [Math.max(this.least[value], least), Math.min(this.most[value], most)];
  }

  /** Finds the range of an operation's sum, and returns its noise. */
  sum(index: number): number {
    const { opcodes, operandStarts, operands, argumentStarts, resultStarts, arguments: all } = this.operations;
    const start = argumentStarts[index];
    for (let value = resultStarts[index]; value < resultStarts[index + 1]; value++) this.makers[value] = index;
    let lowest = all[start];
    let highest = lowest;
    for (let at = operandStarts[index], i = start + 1; at < operandStarts[index + 1]; at++, i++) {
      lowest += all[i] * (all[i] > 0 ? this.least : this.most)[operands[at]];
      highest += all[i] * (all[i] > 0 ? this.most : this.least)[operands[at]];
      this.addNoise(operands[at], all[i]);
    }
    const noise = this.takeNoise(opcodes[index] === Opcode.combine);
    this.sourceStarts[index + 1] = this.sources.length;
    if (opcodes[index] === Opcode.input) return 1;
    this.lowest[index] = lowest;
    this.highest[index] = highest;
    return Math.abs(lowest) + Math.abs(highest) < 2 ** 14 ? noise : Number.POSITIVE_INFINITY;
  }

  /** Finds the ranges of an operation's results, and tells whether they are all whole numbers of a digit's size. */
  results(index: number): boolean {
    const { opcodes, operandStarts, operands, argumentStarts, resultStarts, arguments: all } = this.operations;
    const first = resultStarts[index];
    if (opcodes[index] === Opcode.input) {
      const [, , , shift = 0, width = 1] = all.subarray(argumentStarts[index], argumentStarts[index + 1]);
      this.most[first] = (2 ** width - 1) * 2 ** shift;
      return width + shift < 14;
    }
    if (opcodes[index] === Opcode.combine) {
      [this.least[first], this.most[first]] = [this.lowest[index], this.highest[index]];
      for (let at = operandStarts[index]; at < operandStarts[index + 1]; at++) {
        const maker = this.makers[operands[at]];
        if (opcodes[maker] === Opcode.lookup) this.narrow(index, maker, operands[at]);
      }
      return true;
    }
    for (let value = first; value < resultStarts[index + 1]; value++) {
      let least = Number.POSITIVE_INFINITY;
      let most = Number.NEGATIVE_INFINITY;
      const start = this.tableStart(index, value - first);
      for (let at = this.lowest[index], last = this.highest[index]; at <= last; at++) {
        const entry = at < 0 ? this.entry(index, 0, at) : all[start + at];
        least = Math.min(least, entry);
        most = Math.max(most, entry);
      }
      this.least[value] = least;
      this.most[value] = most;
      if (this.least[value] !== least || this.most[value] !== most) return false;
    }
    return opcodes[index] === Opcode.lookup;
  }
}

/** Throws unless every index and every printed digit is within the limits. It returns how much of them the plan uses. */
export function requireSound({ operations, outputs }: Body, limits: LookupLimits): Demand {
  const { opcodes, resultStarts } = operations;
  const [analysis, demand] = [new Analysis(operations, limits.capacity), { capacity: 2, squaredNorm: 1 }];
  function require(what: string, at: number, fits: boolean, capacity: number, noise: number): void {
    demand.capacity = Math.max(demand.capacity, capacity);
    demand.squaredNorm = Math.max(demand.squaredNorm, noise);
    if (!fits || capacity > limits.capacity) throw new Error(`${what} ${at} is out of range`);
    if (noise > limits.squaredNorm) throw new Error(`${what} ${at} is too noisy`);
  }
  for (let index = 0; index < opcodes.length; index++) {
    const noise = analysis.sum(index);
    if (opcodes[index] === Opcode.lookup) {
      const tables = resultStarts[index + 1] - resultStarts[index];
      const lowest = analysis.lowest[index];
      const fits = tables === 1 ? lowest >= -limits.capacity : lowest >= 0 && limits.sharesRotations;
      const capacity = Math.max(tables * (analysis.highest[index] + 1), lowest < 0 ? limits.capacity : 0);
      require("lookup", index, fits, capacity, noise);
    }
    require("operation", index, noise < Number.POSITIVE_INFINITY && analysis.results(index), 0, 0);
  }
  for (const word of new Set(outputs.flatMap((output) => ("words" in output ? output.words : [])))) {
    word.forEach((value, place) => {
      if (value < 0) return;
      let width = 1;
      while (word[place + width] === WITHIN_DIGIT) width++;
      const fits = analysis.least[value] >= 0 && analysis.most[value] < 2 ** width;
      require("printed value", value, fits, analysis.most[value] + 1, analysis.noiseOf(value));
    });
  }
  return demand;
}
