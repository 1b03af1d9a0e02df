/** A word is cheapest to read in the digits in which it was made. These functions find them. */

import { isInputBit, isPublic, overlap, type TableBit } from "./bits.ts";

export type Closed = readonly TableBit[];

/** Whether a cut below this place would take apart two bits that one table gives. */
export function splits(word: Closed, place: number): boolean {
  if (place <= 0 || place >= word.length) return false;
  const bit = word[place];
  return !isPublic(bit) && !isInputBit(bit) && overlap(bit, word[place - 1]);
}

/** Gives the width of the digit at `start` that splits the fewest words, and of those the nearest to `wanted`. */
export function digitWidth(
  words: readonly Closed[],
  start: number,
  end: number,
  wanted: number,
  most = wanted,
): number {
  let [best, least] = [1, Number.POSITIVE_INFINITY];
  for (let width = 1; width <= most && start + width <= end; width++) {
    let cost = (width > wanted ? 1 + width : wanted - width) / 16;
    for (const word of words) if (start + width < end && splits(word, start + width)) cost++;
    if (cost < least) [best, least] = [width, cost];
  }
  return best;
}

/** Estimates the noise of a digit whose parts are taken as they are. */
export function noiseOf(digit: Closed): number {
  let noise = 0;
  digit.forEach((bit, place) => {
    if (isPublic(bit) || splits(digit, place)) return;
    if (isInputBit(bit)) noise += Number(place === 0 || !isInputBit(digit[place - 1]));
    else noise += 4 ** place * (bit.support[0].size <= 4 ? (bit.support[0].form?.noise ?? 1) : 1);
  });
  return noise;
}
