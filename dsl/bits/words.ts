import { Op } from "../circuit/circuit.ts";
import { FALSE, TRUE } from "../plan/plan.ts";
import { add, anySet, type Goal, subtract, type Word } from "./adders.ts";
import { divideSigned, divideUnsigned } from "./divider.ts";
import type { Gates } from "./gates.ts";
import { multiply } from "./multiplier.ts";

/** Signed for an exact EncInt, and unsigned for one with a word size. */
export interface WordFormat {
  width: number;
  signed: boolean;
}

/** The circuit's operations on words. Every bit-level backend gets its gates from here. */
export class Words {
  constructor(
    private readonly gates: Gates,
    private readonly goal: Goal,
    private readonly format: WordFormat,
  ) {}

  of(bitAt: (position: number) => number): Word {
    return Array.from({ length: this.format.width }, (_, position) => bitAt(position));
  }

  constant(value: bigint): Word {
    return this.of((position) => ((value >> BigInt(position)) & 1n ? TRUE : FALSE));
  }

  private flag(bit: number): Word {
    return this.of((position) => (position === 0 ? bit : FALSE));
  }

  private differ(a: Word, b: Word): number {
    return anySet(
      this.gates,
      this.of((i) => this.gates.xor(a[i], b[i])),
    );
  }

  /** Flipping the sign bits turns the signed order into the unsigned one. */
  private atLeast(a: Word, b: Word): number {
    const { width, signed } = this.format;
    const [x, y] = [a, b].map((word) => (signed ? word.with(width - 1, this.gates.not(word[width - 1])) : word));
    return subtract(this.gates, this.goal, x, y).carry;
  }

  /** `amount` is a shift's. */
  apply(op: Op, [a, b, c]: Word[], amount: number): Word {
    const { gates, goal, format } = this;
    switch (op) {
      case Op.negate:
        return subtract(gates, goal, this.constant(0n), a).bits;
      case Op.complement:
        return a.map((bit) => gates.not(bit));
      case Op.shiftLeft:
        return this.of((i) => a[i - amount] ?? FALSE);
      case Op.shiftRight:
        return this.of((i) => a[Math.min(i + amount, format.width - 1)]);
      case Op.shiftRightLogical:
        return this.of((i) => a[i + amount] ?? FALSE);
      case Op.add:
        return add(gates, goal, a, b).bits;
      case Op.subtract:
        return subtract(gates, goal, a, b).bits;
      case Op.multiply:
        return multiply(gates, goal, a, b);
      case Op.divide:
      case Op.remainder: {
        const division = (format.signed ? divideSigned : divideUnsigned)(gates, goal, a, b);
        return op === Op.divide ? division.quotient : division.remainder;
      }
      case Op.and:
        return this.of((i) => gates.and(a[i], b[i]));
      case Op.or:
        return this.of((i) => gates.or(a[i], b[i]));
      case Op.xor:
        return this.of((i) => gates.xor(a[i], b[i]));
      case Op.equal:
        return this.flag(gates.not(this.differ(a, b)));
      case Op.notEqual:
        return this.flag(this.differ(a, b));
      case Op.less:
        return this.flag(gates.not(this.atLeast(a, b)));
      case Op.lessOrEqual:
        return this.flag(this.atLeast(b, a));
      case Op.select: {
        const condition = format.signed ? anySet(gates, a) : a[0];
        return this.of((i) => gates.mux(condition, b[i], c[i]));
      }
      default:
        throw new Error(`${Op[op]} does not act on one word`);
    }
  }
}
