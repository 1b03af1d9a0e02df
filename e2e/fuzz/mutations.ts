/** Small seeded changes to a valid input, which reach far deeper into a parser than random bytes do. */

import type { SeededRandom } from "#dsl";

const TOKEN = /\w+|\s+|[^\w\s]/gu;
const AWKWARD_WORDS = [
  ...["0", "-1", "1", "2", "64", "65", "65537", "2147483647", "2147483648", "9007199254740993", "18446744073709551616"],
  ...["1e308", "1e999", "1e-999", "0x", "0.5", "-0", "NaN", "null", "true", "__proto__", "constructor", "toString"],
  ...['"', "'", "\\", "/*", "//", "#", "```", "(", "[", "{", "}", "]", ")", ",", ";", ":", "=", "[]", "{}", '""'],
  ...["\0", "\r", "\n", "\t", " ", "\uFEFF", "\u2028", "\uD800", "😀", "İ", "é"],
];
const MOST_CHARACTERS = 200_000;

/** `donors` are other valid texts, whose tokens are spliced in. */
export function mutatedText(random: SeededRandom, text: string, donors: readonly string[]): string {
  let tokens: string[] = text.match(TOKEN) ?? [];
  for (let left = random.pick([1, 1, 1, 2, 3, 8]); left > 0; left--) {
    const [at, count] = [random.between(0, tokens.length), random.pick([1, 1, 1, 2, 3, 10])];
    const donor = random.pick(donors).match(TOKEN) ?? [""];
    const [from, own] = [random.between(0, donor.length - 1), tokens.slice(at, at + count).join("")];
    // A word in place of a word mostly leaves the syntax whole, and so reaches the later stages.
    const word = tokens.findIndex((token, i) => i >= at && /^\w/.test(token));
    const isAlike = (token: string): boolean => /^\w/.test(token) && /^\d/.test(token) === /^\d/.test(tokens[word]);
    const swapWord = (): string[] =>
      word < 0 ? tokens : tokens.with(word, random.pick([...tokens.filter(isAlike), ...donor.filter(isAlike)]));
    // A long repetition finds recursion without a bound, and patterns that take quadratic time.
    const times = Math.min(random.pick([2, 300, 5000, 100_000]), Math.floor(MOST_CHARACTERS / (own.length + 1)));
    tokens = random.pick([
      swapWord,
      swapWord,
      swapWord,
      () => tokens.toSpliced(at, count),
      () => tokens.toSpliced(at, random.between(0, 1), random.pick(AWKWARD_WORDS)),
      () => (word < 0 ? tokens : tokens.with(word, random.pick(AWKWARD_WORDS))),
      () => tokens.toSpliced(at, random.between(0, count), ...donor.slice(from, from + count)),
      () => tokens.toSpliced(at, count, own.repeat(times)),
      () => (random.oneIn(3) ? tokens.slice(0, at) : tokens),
    ])();
  }
  return tokens.join("");
}

const AWKWARD_NUMBERS = [
  0,
  1,
  2,
  3,
  7,
  16,
  21,
  255,
  1024,
  65_536,
  2 ** 24,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32 - 1,
  0x7ff80000,
];

/** Counts, references and opcodes are 32-bit words, and most are near the start. */
export function mutatedBytes(random: SeededRandom, bytes: Uint8Array): Uint8Array {
  let changed = Buffer.from(bytes);
  for (let left = random.pick([1, 1, 1, 2, 4]); left > 0 && changed.length >= 4; left--) {
    const words = Math.min(changed.length >> 2, random.pick([16, 64, Number.POSITIVE_INFINITY]));
    const [at, before] = [4 * random.between(0, words - 1), changed];
    const withWord = (value: number): Buffer<ArrayBuffer> => {
      before.writeUInt32LE(value >>> 0, at);
      return before;
    };
    changed = random.pick([
      () => withWord(random.pick(AWKWARD_NUMBERS)),
      () => withWord(random.between(0, 22)),
      () => withWord(before.readUInt32LE(at) + random.pick([-1, 1])),
      () => withWord(before.readUInt32LE(at) ^ (1 << random.between(0, 31))),
      () => before.subarray(0, at + random.between(0, 3)),
      () => Buffer.concat([before.subarray(0, at), before.subarray(at + 4 * random.between(1, 4))]),
      () => Buffer.concat([before.subarray(0, at), Buffer.alloc(4 * random.between(1, 4)), before.subarray(at)]),
    ])();
  }
  return changed;
}
