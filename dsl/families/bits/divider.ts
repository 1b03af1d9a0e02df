import { FALSE } from "../../plan/plan.ts";
import { add, type Goal, subtract, type Word } from "./adders.ts";
import type { Gates } from "./gates.ts";

export interface Division {
  quotient: Word;
  remainder: Word;
}

/** Long division. Every trial subtraction of zero succeeds, so x / 0 is all ones and x % 0 is x. */
export function divideUnsigned(gates: Gates, goal: Goal, dividend: Word, divisor: Word): Division {
  // Whether the divisor has a bit set at or above each position. The remainder is never wider than the bits so far.
  const above = [FALSE];
  for (let i = divisor.length - 1; i > 0; i--) above.unshift(gates.or(divisor[i], above[0]));
  const quotient: number[] = [];
  let remainder: Word = [];
  for (const bit of dividend.toReversed()) {
    const trial = [bit, ...remainder];
    const difference = subtract(gates, goal, trial, [...divisor, FALSE].slice(0, trial.length));
    const fits = gates.and(difference.carry, gates.not(above[trial.length - 1] ?? FALSE));
    remainder = trial.slice(0, divisor.length).map((kept, i) => gates.mux(fits, difference.bits[i], kept));
    quotient.unshift(fits);
  }
  return { quotient, remainder };
}

/** −x = ~x + 1. */
function negateIf(gates: Gates, goal: Goal, condition: number, word: Word, carry = condition): Word {
  const flipped = word.map((bit) => gates.xor(bit, condition));
  return add(
    gates,
    goal,
    flipped,
    word.map((_, i) => (i === 0 ? carry : FALSE)),
  ).bits;
}

/** Truncates, as C does, unless the quotient is to be rounded down. */
export function divideSigned(gates: Gates, goal: Goal, dividend: Word, divisor: Word, roundsDown: boolean): Division {
  const [dividendSign, divisorSign] = [dividend, divisor].map((word) => word[word.length - 1]);
  const magnitudes = [negateIf(gates, goal, dividendSign, dividend), negateIf(gates, goal, divisorSign, divisor)];
  const { quotient, remainder } = divideUnsigned(gates, goal, magnitudes[0], magnitudes[1]);
  const isNegative = gates.and(gates.xor(dividendSign, divisorSign), gates.any(divisor));
  // −q − 1 is ~q, so rounding down is leaving out the negation's carry.
  const carry = roundsDown ? gates.and(isNegative, gates.not(gates.any(remainder))) : isNegative;
  return {
    quotient: negateIf(gates, goal, isNegative, quotient, carry),
    remainder: negateIf(gates, goal, dividendSign, remainder),
  };
}
