import { type Circuit, spanOf } from "../../../circuit/circuit.ts";
import { centre, isPrime, reduce } from "../../../common/modular.ts";
import { unsupported } from "../../../common/problem.ts";
import { type Budget, PlanBuilder } from "../../../plan/builder.ts";
import { Opcode, splitInteger } from "../../../plan/plan.ts";

/** A number is a ciphertext of the plan, a bigint is a public residue, and a list is one for each slot. */
export type Term = number | Public;
type Public = bigint | bigint[];

/** Builds arithmetic modulo the plaintext modulus, with public operands as scalars. */
export class Residues extends PlanBuilder {
  private readonly circuit: Circuit;

  constructor(
    budget: Budget,
    readonly modulus: bigint,
  ) {
    super(budget);
    this.circuit = budget.circuit;
  }

  /** Gives the modulus to a comparison that works only modulo one prime. */
  prime(): bigint {
    if (isPrime(this.modulus)) return this.modulus;
    const needs = "This program's numbers need several plaintext moduli, under which a comparison must have few cases.";
    return unsupported(spanOf(this.circuit, this.node), `${needs} Declare narrow ranges for what it compares.`);
  }

  private slotwise(a: Public, b: Public, apply: (x: bigint, y: bigint) => bigint): Public {
    const at = (value: Public, slot: number): bigint => (Array.isArray(value) ? value[slot] : value);
    const list = [a, b].find((value) => Array.isArray(value));
    const result = (slot: number): bigint => reduce(apply(at(a, slot), at(b, slot)), this.modulus);
    return list ? list.map((_, slot) => result(slot)) : result(0);
  }

  /** A plan's arguments are doubles. */
  private listed(values: bigint[]): number[] {
    const numbers = values.map((value) => Number(centre(value, this.modulus)));
    if (numbers.every(Number.isSafeInteger)) return numbers;
    return unsupported(undefined, "The values of a public list must stay below 2^53. Keep larger ones in an array.");
  }

  add(a: Term, b: Term): Term {
    if (typeof a !== "number") return typeof b === "number" ? this.add(b, a) : this.slotwise(a, b, (x, y) => x + y);
    if (typeof b === "number") return this.emit(Opcode.add, [a, b]);
    if (Array.isArray(b)) return this.emit(Opcode.addSlots, [a], this.listed(b));
    const addend = centre(b, this.modulus);
    return addend === 0n ? a : this.emit(Opcode.addInteger, [a], splitInteger(addend));
  }

  subtract(a: Term, b: Term): Term {
    if (typeof a === "number" && typeof b === "number") return this.emit(Opcode.subtract, [a, b]);
    return this.add(a, this.multiply(b, -1n));
  }

  multiply(a: Term, b: Term): Term {
    if (typeof a !== "number")
      return typeof b === "number" ? this.multiply(b, a) : this.slotwise(a, b, (x, y) => x * y);
    if (typeof b === "number") return this.emit(Opcode.multiply, [a, b]);
    if (Array.isArray(b)) return this.emit(Opcode.multiplySlots, [a], [0, ...this.listed(b)]);
    // The noise grows by the factor's magnitude, so t − 1 goes in as −1.
    const factor = centre(b, this.modulus);
    if (factor === 0n || factor === 1n) return factor === 0n ? 0n : a;
    return factor === -1n
      ? this.emit(Opcode.negate, [a])
      : this.emit(Opcode.multiplyInteger, [a], splitInteger(factor));
  }

  /** `a` and `b` are 0 or 1, here and in `xor`. */
  or(a: Term, b: Term): Term {
    return this.subtract(this.add(a, b), this.multiply(a, b));
  }

  xor(a: Term, b: Term): Term {
    if (this.modulus === 2n) return this.add(a, b);
    const difference = this.subtract(a, b);
    return this.multiply(difference, difference);
  }

  /** c·yes + (1 − c)·no, with one multiplication. */
  select(condition: Term, yes: Term, no: Term): Term {
    return this.add(no, this.multiply(condition, this.subtract(yes, no)));
  }
}
