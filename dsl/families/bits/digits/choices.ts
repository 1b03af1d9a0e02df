/**
 * Choices by tests of one index against distinct keys exclude each other, however they are put together: as a[i], as
 * a run of `if (i == k) r = a[k]`, or as a sum of `i == k ? a[k] : 0`. They become one tree on the bits of the index.
 */

import { Op } from "../../../circuit/circuit.ts";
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
  /** Where several choices were joined, `otherwise` is joined to the result once more for each but the first. */
  readonly join: Op | undefined;
  readonly repeats: number;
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
  const longer = earlier?.index === index && earlier.repeats === 0 ? extended(earlier, cases) : undefined;
  return longer ?? { index, cases, keys: new Set([key]), count: 1, otherwise, join: undefined, repeats: 0 };
}

/** Gives the sum, OR or XOR of two choices. At most one of them is anything but what they share otherwise. */
export function joinedChoices(join: Op, a: Choice | undefined, b: Choice | undefined): Choice | undefined {
  if (!a || a.index !== b?.index) return undefined;
  if (a.count < b.count) return joinedChoices(join, b, a);
  const isZero = a.otherwise.known === 0n && b.otherwise.known === 0n;
  const isAlike = a.otherwise === b.otherwise && (a.join ?? join) === join && (b.join ?? join) === join;
  const both = isZero || isAlike ? extended(a, b.cases.slice(0, b.count)) : undefined;
  return both && !isZero ? { ...both, join, repeats: a.repeats + b.repeats + 1 } : both;
}

function treeOf(logic: Logic, choice: Choice, width: number, wordOf: (value: Value) => Word): Word {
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

export function chosenWord(logic: Logic, choice: Choice, width: number, wordOf: (value: Value) => Word): Word {
  const [{ join, repeats }, tree] = [choice, treeOf(logic, choice, width, wordOf)];
  if (repeats === 0 || (join === Op.xor && repeats % 2 === 0)) return tree;
  const otherwise = wordOf(choice.otherwise).slice(0, width);
  if (join !== Op.add) return logic.bitwise(join === Op.or ? "or" : "xor", tree, otherwise);
  const addends = [[tree], [otherwise, logic.bits.constant(BigInt(repeats), width)]];
  return sumOf(
    logic,
    addends.map((factors) => ({ factors, signed: false, negative: false })),
    width,
  );
}
