import { centre, reduce } from "../../../common/modular.ts";
import { unsupported } from "../../../common/problem.ts";
import { type Budget, PlanBuilder } from "../../../plan/builder.ts";
import { Opcode, splitInteger } from "../../../plan/plan.ts";

/** A number is a ciphertext of the plan, a bigint is a public residue, and a list is one for each slot. */
export type Term = number | Public;
type Public = bigint | bigint[];

/** Builds arithmetic modulo the plaintext modulus, with public operands as scalars. */
export class Residues extends PlanBuilder {
  constructor(
    budget: Budget,
    readonly modulus: bigint,
  ) {
    super(budget);
  }

  private slotwise(a: Public, b: Public, apply: (x: bigint, y: bigint) => bigint): Public {
    const at = (value: Public, slot: number): bigint => (Array.isArray(value) ? value[slot] : value);
    const list = [a, b].find((value) => Array.isArray(value));
    const result = (slot: number): bigint => reduce(apply(at(a, slot), at(b, slot)), this.modulus);
    return list ? list.map((_, slot) => result(slot)) : result(0);
  }

  /** A plan's arguments are doubles. */
  private listed(values: bigint[]): number[] {
    if (this.modulus > 2n ** 53n) unsupported(undefined, "A public list needs a plaintext modulus below 2^53.");
    return values.map((value) => Number(centre(value, this.modulus)));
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

  /** c·yes + (1 − c)·no, with one multiplication. */
  select(condition: Term, yes: Term, no: Term): Term {
    return this.add(no, this.multiply(condition, this.subtract(yes, no)));
  }
}
