/** Functions of a few bits, and the search for the one lookup that computes them. */

import { entriesOf, LARGEST_SQUARED_NORM, type Lookup } from "./lookup.ts";

/** The search grows fivefold with each bit more, and few functions of six have a small enough sum. */
export const MOST_BITS = 5;

/** By row, whose bit i is operand i: every table's entry, as the digits of one number in base 16. */
export type Truth = number[];

/** A lookup's results for one row, in that form. */
export function resultsAt({ operands, weights, constant, tables }: Lookup, digitOf: (value: number) => number): number {
  let index = constant;
  for (let i = 0; i < operands.length; i++) index += weights[i] * digitOf(operands[i]);
  return tables.reduceRight((high, table) => 16 * high + table[index], 0);
}

export function truthOf(operands: number[], results: (bitOf: (value: number) => number) => number): Truth {
  const truth: Truth = [];
  const bitOf = (value: number): number => (truth.length >> operands.indexOf(value)) & 1;
  while (truth.length < 2 ** operands.length) truth.push(results(bitOf));
  return truth;
}

/** By the number of bits and then by Σ|weight|: the weights within the noise bound. The first is positive. */
const candidates: number[][][][] = [];

function weightsSpanning(bits: number, span: number): number[][] {
  const extend = (start: number[], left: number, norm: number): number[][] => {
    if (start.length === bits) return left === 0 ? [start] : [];
    const found: number[][] = [];
    for (let size = 1; size <= left && norm + size * size <= LARGEST_SQUARED_NORM; size++) {
      for (const rest of extend([...start, size], left - size, norm + size * size)) {
        found.push(rest);
        if (start.length > 0) found.push(rest.with(start.length, -size));
      }
    }
    return found;
  };
  candidates[bits] ??= [];
  candidates[bits][span] ??= extend([], span, 0);
  return candidates[bits][span];
}

type Layout = Omit<Lookup, "operands">;

const [sums, entries] = [new Int32Array(2 ** MOST_BITS), new Float64Array(16)];

/** Weights will do if rows that have the same sum have the same results. */
function layoutWith(weights: number[], truth: Truth, tables: number): Layout | undefined {
  sums[0] = weights.reduce((sum, weight) => sum - Math.min(weight, 0), 0);
  entries.fill(-1)[sums[0]] = truth[0];
  for (let row = 1; row < truth.length; row++) {
    const lowest = row & -row;
    sums[row] = sums[row - lowest] + weights[31 - Math.clz32(lowest)];
    if (entries[sums[row]] >= 0 && entries[sums[row]] !== truth[row]) return undefined;
    entries[sums[row]] = truth[row];
  }
  const tableAt = (table: number): number[] =>
    Array.from(entries, (all) => Math.floor(Math.max(all, 0) / 16 ** table) % 16);
  return { weights, constant: sums[0], tables: Array.from({ length: tables }, (_, table) => tableAt(table)) };
}

/** The editor compiles at every keystroke, and circuits use the same few functions over and over. */
const layouts = new Map<string, Layout | undefined>();

/** The lookup with the shortest tables for a function of distinct bits, if there is one. */
export function lookupFor(operands: number[], truth: Truth, tables: number): Lookup | undefined {
  const key = `${tables} ${truth}`;
  if (!layouts.has(key)) {
    if (layouts.size > 100_000) layouts.clear();
    let layout: Layout | undefined;
    for (let span = operands.length; span < entriesOf(tables) && !layout; span++) {
      for (const weights of weightsSpanning(operands.length, span)) layout ??= layoutWith(weights, truth, tables);
    }
    layouts.set(key, layout);
  }
  const layout = layouts.get(key);
  return layout && { operands, ...layout };
}
