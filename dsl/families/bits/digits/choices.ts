/**
 * Choices by tests of one index against distinct keys exclude each other, however they are put together: as a[i], as
 * a run of `if (i == k) r = a[k]`, or as a sum of `i == k ? a[k] : 0`. They become one tree on the bits of the index.
 */

import { balanced } from "../../../common/balanced.ts";
import { sumOf } from "./arithmetic.ts";
import type { Logic, Word } from "./logic.ts";
import { entryAt, selected } from "./selection.ts";
import type { Value } from "./values.ts";

interface Case {
  key: bigint;
  flag: Value;
  chosen: Value;
}

export interface Choice {
  readonly index: Value;
  /** A longer choice can share these two, and only the first `count` are this one's. */
  readonly cases: Case[];
  readonly keys: Set<bigint>;
  readonly count: number;
  readonly otherwise: Value;
}

/** A tree has an entry for every index up to its last key. At least one in this many must be a key. */
const SPARSEST = 4;

function extended(choice: Choice, added: readonly Case[]): Choice | undefined {
  const own = choice.cases.length === choice.count ? choice.cases : choice.cases.slice(0, choice.count);
  const keys = own === choice.cases ? choice.keys : new Set(own.map(({ key }) => key));
  if (added.some(({ key }) => keys.has(key))) return undefined;
  for (const each of added) {
    own.push(each);
    keys.add(each.key);
  }
  return { ...choice, cases: own, keys, count: own.length };
}

/** Gives `flag ? chosen : otherwise`. `earlier` is the choice that `otherwise` is, if nothing else reads that. */
export function choiceOf(
  flag: Value,
  chosen: Value,
  otherwise: Value,
  earlier: Choice | undefined,
): Choice | undefined {
  if (!flag.test) return undefined;
  const { index, key } = flag.test;
  const cases = [{ key, flag, chosen }];
  const longer = earlier?.index === index ? extended(earlier, cases) : undefined;
  return longer ?? { index, cases, keys: new Set([key]), count: 1, otherwise };
}

/** Gives the sum, OR or XOR of two choices, which are all the same when at most one of them is not zero. */
export function joinedChoices(a: Choice | undefined, b: Choice | undefined): Choice | undefined {
  if (!a || a.index !== b?.index || a.otherwise.known !== 0n || b.otherwise.known !== 0n) return undefined;
  return a.count < b.count ? joinedChoices(b, a) : extended(a, b.cases.slice(0, b.count));
}

export function chosenWord(logic: Logic, choice: Choice, width: number, wordOf: (value: Value) => Word): Word {
  const cases = choice.cases.slice(0, choice.count);
  const low = (value: Value): Word => wordOf(value).slice(0, width);
  const otherwise = low(choice.otherwise);
  if (cases.length > 2 && cases.every(({ key }) => key >= 0 && key < SPARSEST * cases.length)) {
    const entries: Word[] = [];
    for (const { key, chosen } of cases) entries[Number(key)] = low(chosen);
    return entryAt(logic, logic.closedWord(wordOf(choice.index)), entries, otherwise);
  }
  const arms = cases.map(({ flag, chosen }) => ({ flag: wordOf(flag)[0], word: low(chosen) }));
  if (cases.length > 1 && choice.otherwise.known === 0n && cases.every(({ chosen }) => chosen.known !== undefined)) {
    const masked = arms.map(({ flag, word }) => selected(logic, flag, word, otherwise));
    return sumOf(
      logic,
      masked.map((word) => ({ factors: [word], signed: false, negative: false })),
      width,
    );
  }
  const { flag, word } = balanced(arms, (a, b) => ({
    flag: logic.or(a.flag, b.flag),
    word: selected(logic, a.flag, a.word, b.word),
  }));
  return selected(logic, flag, word, otherwise);
}
