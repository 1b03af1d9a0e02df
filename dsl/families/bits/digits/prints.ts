import { FALSE, SIGN_COPY, TRUE, WITHIN_DIGIT } from "../../../plan/plan.ts";
import { isInputBit, isPublic, overlap } from "./bits.ts";
import type { Closed } from "./cuts.ts";
import type { Logic, Word } from "./logic.ts";

/** Gives where the digit at `start` ends: it takes the bits that come from one ciphertext, or from one table. */
function endOfDigit(logic: Logic, word: Closed, start: number): number {
  const { bits } = logic;
  const first = word[start];
  const isOfInputs = (place: number): boolean => word[place].support.every(({ input }) => input);
  let [end, isVaried] = [start + 1, false];
  for (let place = start + 1; place < Math.min(word.length, start + bits.indexBits); place++) {
    const [bit, digit] = [word[place], word.slice(start, place)];
    if (isPublic(bit)) continue;
    const isAlike = isOfInputs(start) && isOfInputs(place) && isInputBit(first) === isInputBit(bit);
    if (!(isAlike || digit.some((other) => overlap(other, bit))) || !bits.jointSupport([...digit, bit])) break;
    isVaried ||= !logic.areSame(bit, first) && !logic.areSame(bit, bits.negation(first));
    end = place + 1;
  }
  // One bit that is printed in several places is one ciphertext.
  return isVaried ? end : start + 1;
}

/** Gives a printed word's wires. Each ciphertext holds some bits of the word and nothing else. */
export function printedWires(logic: Logic, given: Word): number[] {
  const { bits, network } = logic;
  let length = given.length;
  while (length > 1 && !logic.isPublic(given[length - 1]) && logic.areSame(given[length - 1], given[length - 2]))
    length--;
  const word = logic.closedWord(given.slice(0, length));
  const wires: number[] = [];
  while (wires.length < length) {
    const start = wires.length;
    const end = isPublic(word[start]) ? start : endOfDigit(logic, word, start);
    if (end === start) wires.push(word[start] === bits.one ? TRUE : FALSE);
    else wires.push(network.valueOf(bits.digit(word.slice(start, end))));
    while (wires.length < end) wires.push(WITHIN_DIGIT);
  }
  while (wires.length < given.length) wires.push(SIGN_COPY);
  return wires;
}
