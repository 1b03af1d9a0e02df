/** What the operators mean under each meaning, written from docs/language.md and sharing no code with the compiler. */

import type { Options, Scalar, SeededRandom } from "#dsl";

export const MEANINGS = ["exact", "word", "residue", "real"] as const;
export type MeaningKind = (typeof MEANINGS)[number];

export interface Arithmetic {
  type: "EncInt" | "EncDouble";
  options: Options;
  /** How long lists are. Zero if the program has none. */
  listLength: number;
  /** Rotation wraps after this many slots. */
  period: number;
  /** Each is as likely as the next, so some are listed twice. */
  operators: string[];
  literal(random: SeededRandom): Scalar;
  /** A literal, or a result, as a variable holds it. */
  hold(value: Scalar): Scalar;
  apply(operator: string, a: Scalar, b: Scalar): Scalar;
  /** It is absent where there are no conditions. */
  select?(condition: Scalar, yes: Scalar, no: Scalar): Scalar;
  /** A statement whose result is larger than this is drawn again. */
  largest: number;
  /** Roughly, the multiplications in a row that an operator on two ciphertexts takes. */
  depthOf(operator: string): number;
}

const RING = ["+", "+", "-", "*", "*"];
const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="];
const BITWISE = ["&", "|", "^", "<<", ">>", "/", "%"];
const ROW = 8192;

function onIntegers(operator: string, a: bigint, b: bigint): bigint {
  const results: Record<string, () => bigint | boolean> = {
    "+": () => a + b,
    "-": () => a - b,
    "*": () => a * b,
    "/": () => (b === 0n ? -1n : a / b),
    "%": () => (b === 0n ? a : a % b),
    "&": () => a & b,
    "|": () => a | b,
    "^": () => a ^ b,
    "<<": () => a << b,
    ">>": () => a >> b,
    ">>>": () => a >> b,
    "==": () => a === b,
    "!=": () => a !== b,
    "<": () => a < b,
    "<=": () => a <= b,
    ">": () => a > b,
    ">=": () => a >= b,
  };
  return BigInt(results[operator]());
}

function depthOnBits(operator: string): number {
  if (operator.startsWith("<<") || operator.startsWith(">>")) return 0;
  return "/%".includes(operator) ? 12 : "&|^".includes(operator) ? 1 : 3;
}

function exact(random: SeededRandom, listLength: number): Arithmetic {
  const logic = random.pick([[], [], [], COMPARISONS, BITWISE]);
  const most = logic.length > 0 ? 5 : random.pick([3, 20, 1000]);
  return {
    type: "EncInt",
    options: {},
    listLength,
    period: ROW,
    operators: [...RING, ...logic],
    literal: (from) => BigInt(from.between(-most, most)),
    hold: (value) => value,
    apply: onIntegers as Arithmetic["apply"],
    ...(logic.length > 0 && { select: (condition, yes, no) => (condition === 0n ? no : yes) }),
    largest: logic.length > 0 ? 15 : 2 ** 40,
    depthOf: (operator) => (logic.length > 0 ? depthOnBits(operator) : Number(operator === "*")),
  };
}

function word(random: SeededRandom, listLength: number): Arithmetic {
  const wordSize = random.between(2, 4);
  return {
    type: "EncInt",
    options: { wordSize },
    listLength,
    period: Math.max(listLength, 1),
    operators: [...RING, ...COMPARISONS, ...BITWISE, ">>>"],
    literal: (from) => BigInt(from.between(0, 2 ** wordSize + 1)),
    hold: (value) => BigInt.asUintN(wordSize, value as bigint),
    apply: (operator, a, b) =>
      onIntegers(operator, operator === ">>" ? BigInt.asIntN(wordSize, a as bigint) : (a as bigint), b as bigint),
    select: (condition, yes, no) => ((condition as bigint) & 1n ? yes : no),
    largest: Number.POSITIVE_INFINITY,
    depthOf: depthOnBits,
  };
}

function residue(random: SeededRandom, listLength: number): Arithmetic {
  const modulus = random.pick(listLength > 0 ? [65537, 786433] : [17, 17, 113, 257, 65537, 786433, 65929217]);
  const p = BigInt(modulus);
  const hold = (value: Scalar): bigint => (((value as bigint) % p) + p) % p;
  const sign = (difference: bigint): bigint => (2n * hold(difference) > p ? -1n : hold(difference));
  return {
    type: "EncInt",
    options: { modulus },
    listLength,
    period: ROW,
    operators: [...RING, ...RING, ...(modulus === 17 ? COMPARISONS : [])],
    literal: (from) => BigInt(from.between(0, from.oneIn(2) ? 9 : modulus)),
    hold,
    apply: ((operator: string, a: bigint, b: bigint) =>
      COMPARISONS.includes(operator)
        ? onIntegers(operator, sign(a - b), 0n)
        : onIntegers(operator, a, b)) as Arithmetic["apply"],
    select: ((condition: bigint, yes: bigint, no: bigint) =>
      condition * yes + (1n - condition) * no) as Arithmetic["select"],
    largest: Number.POSITIVE_INFINITY,
    depthOf: (operator) => (COMPARISONS.includes(operator) ? 4 : Number(operator === "*")),
  };
}

function real(random: SeededRandom, listLength: number): Arithmetic {
  const most = random.pick([1, 1, 4, 100]);
  return {
    type: "EncDouble",
    options: random.oneIn(3) ? { params: { precision: random.between(8, 30) } } : {},
    listLength,
    period: ROW,
    operators: RING,
    literal: (from) => from.between(-1000 * most, 1000 * most) / 1000,
    hold: (value) => value,
    apply: ((operator: string, a: number, b: number) =>
      operator === "+" ? a + b : operator === "-" ? a - b : a * b) as Arithmetic["apply"],
    largest: 1e6,
    depthOf: (operator) => Number(operator === "*"),
  };
}

export function arithmeticOf(meaning: MeaningKind, random: SeededRandom): Arithmetic {
  return { exact, word, residue, real }[meaning](random, random.oneIn(2) ? random.between(2, 5) : 0);
}
