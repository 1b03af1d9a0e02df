/** Random expressions on unsigned words, each with its text and with its value by plain arithmetic. */

import type { SeededRandom } from "#dsl";

export interface Cell {
  value: bigint;
}

/** This is what a running function can see. Its references are simply the caller's cells. */
export interface Memory {
  words: Record<string, Cell>;
  list: Cell[];
  pairs: { x: Cell; y: Cell }[];
  counters: number[];
}

export interface Term<T = bigint> {
  text: string;
  at(memory: Memory): T;
}

export const LIST_LENGTH = 4;

export class Terms {
  /** These are the words that are in scope. */
  names: string[] = [];
  /** This many loops are open, and their counters are `i0`, `i1` and so on. */
  loops = 0;

  constructor(
    private readonly random: SeededRandom,
    readonly width: number,
  ) {}

  wrapped(value: bigint): bigint {
    return BigInt.asUintN(this.width, value);
  }

  /** It is public or secret, and below `count`, which is a power of two. */
  index(count: number): Term<number> {
    const { random } = this;
    const [fixed, loop, word] = [random.between(0, count - 1), this.loops - 1, this.word()];
    if (random.oneIn(3))
      return { text: `${word.text} & ${count - 1}`, at: (m) => Number(word.at(m).value % BigInt(count)) };
    if (loop >= 0 && random.oneIn(2)) return { text: `i${loop} % ${count}`, at: (m) => m.counters[loop] % count };
    return { text: `${fixed}`, at: () => fixed };
  }

  word(): Term<Cell> {
    const name = this.random.pick(this.names);
    return { text: name, at: (m) => m.words[name] };
  }

  place(): Term<Cell> {
    const { random } = this;
    if (random.oneIn(2)) return this.word();
    const [index, field] = random.oneIn(2)
      ? [this.index(LIST_LENGTH)]
      : [this.index(2), random.pick(["x", "y"] as const)];
    if (field) return { text: `pairs[${index.text}].${field}`, at: (m) => m.pairs[index.at(m)][field] };
    return { text: `list[${index.text}]`, at: (m) => m.list[index.at(m)] };
  }

  value(depth = 1): Term {
    const { random, width } = this;
    if (depth === 0 || random.oneIn(3)) {
      const place = this.place();
      return { text: place.text, at: (m) => place.at(m).value };
    }
    const [a, b] = [this.value(depth - 1), this.value(depth - 1)];
    const digits = (x: bigint): string => x.toString(2).padStart(width, "0");
    const rotated = (x: bigint, places: bigint): bigint => {
      const cut = Number(((places % BigInt(width)) + BigInt(width)) % BigInt(width));
      return BigInt(`0b${digits(x).slice(cut)}${digits(x).slice(0, cut)}`);
    };
    const position = (m: Memory, isBetter: (x: bigint, y: bigint) => boolean): bigint =>
      BigInt(m.list.findIndex(({ value }) => !m.list.some((other) => isBetter(other.value, value))));
    const [text, apply] = random.pick<[string, (x: bigint, y: bigint, m: Memory) => bigint]>([
      [`(${a.text} + ${b.text})`, (x, y) => x + y],
      [`(${a.text} ^ ${b.text})`, (x, y) => x ^ y],
      [`(${a.text} << ${b.text})`, (x, y) => (y < width ? x << y : 0n)],
      [`(${a.text} >> (${b.text} & 3))`, (x, y) => x >> (y % 4n)],
      [`rotl(${a.text}, ${b.text})`, rotated],
      [`rotr(${a.text}, ${b.text})`, (x, y) => rotated(x, -y)],
      [`(Word) popcount(${a.text})`, (x) => BigInt(digits(x).split("1").length - 1)],
      ["(Word) argmax(list)", (_x, _y, m) => position(m, (x, y) => x > y)],
      ["(Word) argmin(list)", (_x, _y, m) => position(m, (x, y) => x < y)],
    ]);
    return { text, at: (m) => this.wrapped(apply(a.at(m), b.at(m), m)) };
  }

  secretTest(): Term<boolean> {
    const [a, b] = [this.value(0), this.value(0)];
    return this.random.oneIn(2)
      ? { text: `${a.text} <= ${b.text}`, at: (m) => a.at(m) <= b.at(m) }
      : { text: `(${a.text} & 1) == 0`, at: (m) => a.at(m) % 2n === 0n };
  }

  test(): Term<boolean> {
    const [loop, turn] = [this.loops - 1, this.random.between(0, 2)];
    if (loop < 0 || !this.random.oneIn(4)) return this.secretTest();
    return { text: `i${loop} == ${turn}`, at: (m) => m.counters[loop] === turn };
  }
}
