import { sumOf } from "./arithmetic.ts";
import { isPublic } from "./bits.ts";
import type { Closed } from "./cuts.ts";
import type { Bit, Logic, Word } from "./logic.ts";
import { selected } from "./selection.ts";

interface Division {
  quotient: Word;
  remainder: Word;
}

function padded({ bits }: Logic, word: Word, width: number): Word {
  return word.length >= width ? word.slice(0, width) : [...word, ...bits.constant(0n, width - word.length)];
}

function significant(logic: Logic, word: Word): Closed {
  return logic.closedWord(word.slice(0, word.findLastIndex((bit) => bit !== logic.bits.zero) + 1));
}

/** A small public divisor leaves room in an index for the remainder and some more bits of the dividend. */
function byTables({ bits }: Logic, dividend: Closed, divisor: number): Division {
  const kept = 32 - Math.clz32(divisor - 1);
  const quotient: Bit[] = [];
  let remainder: Closed = [];
  for (let end = dividend.length; end > 0; ) {
    const count = Math.min(end, bits.indexBits - remainder.length);
    const both = bits.tabulated([...dividend.slice(end - count, end), ...remainder], count + kept, (value, place) =>
      place < kept ? ((value % divisor) >> place) & 1 : (Math.floor(value / divisor) >> (place - kept)) & 1,
    );
    quotient.unshift(...both.slice(kept));
    [remainder, end] = [both.slice(0, kept), end - count];
  }
  return { quotient, remainder };
}

/** Long division. Every trial subtraction of zero succeeds, so x / 0 is all ones and x % 0 is x. */
function longDivision(logic: Logic, dividend: Closed, divisor: Closed): Division {
  // Whether the divisor has no bit set above each place. The remainder is never wider than the bits so far.
  const isShort: Bit[] = [logic.bits.one];
  for (let i = divisor.length - 1; i > 0; i--) isShort.unshift(logic.and(logic.not(divisor[i]), isShort[0]));
  const quotient: Bit[] = [];
  let remainder: Word = [];
  for (const bit of dividend.toReversed()) {
    const trial = [bit, ...remainder];
    const addends = [trial, divisor.slice(0, trial.length)].map((word, i) => ({
      factors: [word],
      signed: false,
      negative: i === 1,
    }));
    const difference = sumOf(logic, addends, trial.length + 1);
    const fits = logic.closed(
      logic.and(logic.not(difference[trial.length]), isShort[trial.length - 1] ?? logic.bits.one),
    );
    const width = Math.min(trial.length, divisor.length);
    remainder = selected(logic, fits, difference.slice(0, width), trial.slice(0, width));
    quotient.unshift(fits);
  }
  return { quotient, remainder };
}

function divideUnsigned(logic: Logic, a: Word, b: Word): Division {
  const [dividend, divisor] = [a, b].map((word) => significant(logic, word));
  const { zero, one, indexBits } = logic.bits;
  const known = divisor.every(isPublic) ? divisor.reduceRight((high, bit) => 2 * high + Number(bit === one), 0) : 0;
  const lowest = divisor.findIndex((bit) => bit !== zero);
  if (known > 0 && lowest > 0) {
    const high = divideUnsigned(logic, padded(logic, a.slice(lowest), a.length), divisor.slice(lowest));
    return { ...high, remainder: padded(logic, [...a.slice(0, lowest), ...high.remainder], a.length) };
  }
  if (known === 1) return { quotient: a, remainder: padded(logic, [], a.length) };
  const isZero = logic.not(logic.any(divisor));
  const { quotient, remainder } =
    known > 0 && known <= 2 ** (indexBits - 1)
      ? byTables(logic, dividend, known)
      : longDivision(logic, dividend, divisor);
  // The steps keep no more bits than the divisor has, which is too few only for x % 0.
  const lost = dividend.slice(remainder.length);
  return {
    quotient: a.map((_, place) => quotient[place] ?? isZero),
    remainder: padded(
      logic,
      [...remainder, ...selected(logic, isZero, lost, padded(logic, [], lost.length))],
      a.length,
    ),
  };
}

/** −x = ~x + 1. */
function negateIf(logic: Logic, condition: Bit, word: Word, carry = condition): Word {
  if (condition === logic.bits.zero) return word;
  const { bits } = logic;
  const flag = logic.closed(condition);
  const addends = [
    logic.bitwise(
      "xor",
      word,
      word.map(() => flag),
    ),
    [carry, bits.zero],
  ];
  return sumOf(
    logic,
    addends.map((addend) => ({ factors: [addend], signed: false, negative: false })),
    word.length,
  );
}

/** A signed quotient is truncated, as in C, unless it is to be rounded down. */
export function divide(
  logic: Logic,
  a: Word,
  b: Word,
  signed: boolean,
  wanted: "quotient" | "floor" | "remainder",
): Word {
  const [aSign, bSign] = [a, b].map((word) => (signed ? word[word.length - 1] : logic.bits.zero));
  // The copies of a sign bit need no negating: the size of a number fits in its bits with one sign.
  const sizeOf = (word: Word, sign: Bit): Word => {
    const length = signed ? word.findLastIndex((bit) => !logic.areSame(bit, sign)) + 2 : word.length;
    return padded(logic, negateIf(logic, sign, word.slice(0, length)), word.length);
  };
  const { quotient, remainder } = divideUnsigned(logic, sizeOf(a, aSign), sizeOf(b, bSign));
  if (wanted === "remainder") return negateIf(logic, aSign, remainder);
  const isNegative = logic.and(logic.xor(aSign, bSign), logic.any(b));
  // −q − 1 is ~q, so rounding down is leaving out the negation's carry.
  const carry = wanted === "floor" ? logic.and(isNegative, logic.not(logic.any(remainder))) : isNegative;
  return negateIf(logic, isNegative, quotient, carry);
}
