/** The smaller and the larger of two numbers, for fewer rotations than a comparison and a choice would take. */

import { isInputBit, isPublic, type TableBit } from "./bits.ts";
import type { Closed } from "./cuts.ts";
import type { Logic } from "./logic.ts";
import { affine, type Form, sizeOf } from "./network.ts";
import { either, minus, quietPair } from "./selection.ts";
import { listOf } from "./tables.ts";

/** Added to a difference of 2-bit digits, these move it to the part of a table that passes all, none, or what is positive. */
const PART = { greater: 3, less: 10, tied: 13 };

const partOf = (order: number): number => (order > 0 ? PART.greater : order < 0 ? PART.less : PART.tied);
/** This outweighs any difference of 2-bit digits. */
const signOf = (order: number): number => 4 * Math.sign(order);

/** Gives what a part passes of a difference. Entries that are never read keep to its range too, for the plan's check. */
function passed({ least, most }: Form, at: number): number {
  const step = at <= 2 * PART.greater ? at - PART.greater : Math.max(0, at - PART.tied);
  return Math.min(Math.max(step, Math.min(0, least)), Math.max(0, most));
}

/** Orders two numbers in one rotation, if each is one ciphertext and an index holds their difference. */
function orderedWhole({ network, bits }: Logic, words: Closed[]): TableBit[][] | undefined {
  const isWhole = (word: Closed): boolean =>
    word.every((bit) => isPublic(bit) || isInputBit(bit)) || bits.jointSupport(word) !== undefined;
  if (!words.every(isWhole)) return undefined;
  const [x, y] = words.map((word) => bits.digit(word));
  if (sizeOf(minus(network, x, y)) > network.limits.capacity) return undefined;
  const [a, b] = quietPair(network, x, y, 1);
  const difference = minus(network, a, b);
  if (sizeOf(difference) > network.limits.capacity) return undefined;
  if (difference.most <= 0 || difference.least >= 0)
    return (difference.most <= 0 ? words : words.toReversed()).map((word) => [...word]);
  const step = network.lookUp(difference, (value) => Math.max(0, value));
  return [
    network.bounded(minus(network, a, step), Math.min(a.least, b.least), Math.min(a.most, b.most)),
    network.bounded(network.sum([b, step]), Math.max(a.least, b.least), Math.max(a.most, b.most)),
  ].map((form) => bits.of(form, words[0].length, (value) => value));
}

/**
 * Gives the smaller and the larger, in 2n − 2 rotations for n digits of 2 bits. The order so far passes down from the top
 * digit. It is a part and a sign by turns, as a table that reads a part is too long to give anything but a sign.
 */
export function ordered(logic: Logic, a: Closed, b: Closed): TableBit[][] {
  const [{ network, bits }, whole] = [logic, a.length <= logic.bits.indexBits && orderedWhole(logic, [a, b])];
  if (whole) return whole;
  const pairs = listOf(Math.ceil(a.length / 2), (i) => {
    const [x, y] = [a, b].map((word) => bits.digit(word.slice(2 * i, 2 * i + 2)));
    return quietPair(network, x, y, 1);
  });
  const [differences, top] = [pairs.map(([x, y]) => minus(network, x, y)), pairs.length - 1];
  // Entry i is the order of the digits from i up. The odd ones are parts.
  const orders: Form[] = [];
  orders[top] = network.lookUp(differences[top], top % 2 === 1 ? partOf : signOf);
  for (let i = top - 1; i > 0; i--) {
    const index = network.quietSum([differences[i], affine(orders[i + 1], i % 2 === 1 ? 1 : 2, 0)]);
    const fromPart = (at: number): number => signOf(at > 16 ? at - 2 * PART.tied : 2 * PART.tied - 16 - at);
    orders[i] = network.lookUp(index, i % 2 === 1 ? partOf : fromPart);
  }
  const steps = differences.map((difference, i) =>
    i === top
      ? network.lookUp(difference, (value) => Math.max(0, value))
      : network.lookUp(network.quietSum([difference, orders[i | 1]]), (at) => passed(difference, at)),
  );
  const widthOf = (i: number): number => Math.min(2, a.length - 2 * i);
  return [
    pairs.flatMap(([x, y], i) => either(logic, x, affine(steps[i], -1, 0), y, widthOf(i))),
    pairs.flatMap(([x, y], i) => either(logic, y, steps[i], x, widthOf(i))),
  ];
}
