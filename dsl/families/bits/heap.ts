/**
 * A sum of many words, products and constants, as columns of bits. They are added without carrying from word to word
 * (carry-save), so a sum of products pays for one row of carries and not for one each.
 */

import { FALSE, TRUE } from "../../plan/plan.ts";
import { add, type Goal, type Word } from "./adders.ts";
import type { Gates } from "./gates.ts";

/** A bit and its weight, ±2^position. */
export interface Weighted {
  wire: number;
  position: number;
  negative: boolean;
}

/** A constant's digits in −1, 0 and 1 with no two neighbours set, where that has fewer: 15 is 16 − 1. */
export function signedDigits(constant: bigint): Weighted[] {
  const recoded = (signs: boolean): Weighted[] => {
    const digits: Weighted[] = [];
    for (let [rest, position] = [constant < 0n ? -constant : constant, 0]; rest > 0n; rest >>= 1n, position++) {
      const borrows = signs && (rest & 3n) === 3n;
      if (rest & 1n) digits.push({ wire: TRUE, position, negative: borrows !== constant < 0n });
      if (borrows) rest += 1n;
    }
    return digits;
  };
  const [plain, signed] = [recoded(false), recoded(true)];
  return signed.length < plain.length ? signed : plain;
}

/** A word's value modulo 2^width. The copies of a sign bit are one bit, of negative weight. */
export function weightedBits(word: Word, signed: boolean, width: number): Weighted[] {
  const bits = word.slice(0, width);
  const isSigned = signed || bits.length === width;
  if (bits.every((bit) => bit < 0)) {
    const value = bits.reduceRight((high, bit) => 2n * high + BigInt(bit === TRUE), 0n);
    return signedDigits(isSigned ? BigInt.asIntN(bits.length, value) : value);
  }
  while (isSigned && bits.length > 1 && bits.at(-1) === bits.at(-2)) bits.pop();
  return bits
    .map((wire, position) => ({ wire, position, negative: isSigned && position === bits.length - 1 }))
    .filter(({ wire }) => wire !== FALSE);
}

export class Heap {
  private readonly columns: Set<number>[];
  /** By column: from a wire that it holds negated, to that negation. */
  private readonly negated: Map<number, number>[];
  private constant = 0n;

  constructor(
    private readonly gates: Gates,
    private readonly width: number,
  ) {
    this.columns = Array.from({ length: width }, () => new Set());
    this.negated = this.columns.map(() => new Map());
  }

  /** −x is ~x − 1. In the top column, −x is x. */
  add({ wire, position, negative }: Weighted): void {
    const subtracts = negative && position < this.width - 1;
    if (subtracts) this.constant -= 1n << BigInt(position);
    this.place(subtracts ? this.gates.not(wire) : wire, position);
  }

  addProduct(a: Weighted[], b: Weighted[], negative: boolean): void {
    for (const x of a) {
      for (const y of b) {
        const position = x.position + y.position;
        if (position >= this.width) continue;
        this.add({
          wire: this.gates.and(x.wire, y.wire),
          position,
          negative: (x.negative !== y.negative) !== negative,
        });
      }
    }
  }

  /** x + x moves up a column, which halves a square's partial products, and x + ~x is 1. */
  private place(wire: number, position: number): void {
    if (wire === FALSE || position >= this.width) return;
    const [column, negated, base] = [this.columns[position], this.negated[position], this.gates.baseOf(wire)];
    if (column.delete(wire)) this.place(wire, position + 1);
    else if (wire === TRUE || column.delete(base === wire ? (negated.get(wire) ?? FALSE) : base)) {
      this.constant += 1n << BigInt(position);
    } else {
      column.add(wire);
      if (base !== wire) negated.set(base, wire);
    }
  }

  /** Everything in a column, once no more can come to it. */
  private take(position: number): number[] {
    return [...((this.constant >> BigInt(position)) & 1n ? [TRUE] : []), ...this.columns[position]];
  }

  /** Full adders on the earliest bits of each column, until it has one, or two for a prefix adder. */
  sum(goal: Goal): Word {
    const { gates } = this;
    const height = goal === "least depth" ? 2 : 1;
    let carryIn: typeof FALSE | typeof TRUE = FALSE;
    const rows = this.columns.map((_, position) => {
      const bits = this.take(position);
      if (height === 2 && position === 0 && bits.length > 2 && bits[0] === TRUE) carryIn = bits.shift() as typeof TRUE;
      while (bits.length > height) {
        const [a, b, c = FALSE] = gates.takeShallowest(bits, bits.length > height + 1 ? 3 : 2);
        const { sum, carry } = gates.fullAdd(a, b, c);
        bits.push(sum);
        this.place(carry, position + 1);
      }
      return bits;
    });
    const [first, second] = [0, 1].map((row) => rows.map((bits) => bits[row] ?? FALSE));
    return height === 1 ? first : add(gates, goal, first, second, carryIn).bits;
  }
}
