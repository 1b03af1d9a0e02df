import { centre, reduce } from "../../modular.ts";
import { type Budget, PlanBuilder } from "../../plan/builder.ts";
import { Opcode, splitInteger } from "../../plan/plan.ts";

/** A number is a ciphertext of the plan, and a bigint is a public residue. */
export type Term = number | bigint;

/** Builds arithmetic modulo the plaintext modulus, with public operands as scalars. */
export class Residues extends PlanBuilder {
  constructor(
    budget: Budget,
    readonly modulus: bigint,
  ) {
    super(budget);
  }

  add(a: Term, b: Term): Term {
    if (typeof a === "bigint") return typeof b === "bigint" ? reduce(a + b, this.modulus) : this.add(b, a);
    if (typeof b === "number") return this.emit(Opcode.add, [a, b]);
    const addend = centre(b, this.modulus);
    return addend === 0n ? a : this.emit(Opcode.addInteger, [a], splitInteger(addend));
  }

  subtract(a: Term, b: Term): Term {
    if (typeof a === "number" && typeof b === "number") return this.emit(Opcode.subtract, [a, b]);
    return this.add(a, this.multiply(b, -1n));
  }

  multiply(a: Term, b: Term): Term {
    if (typeof a === "bigint") return typeof b === "bigint" ? reduce(a * b, this.modulus) : this.multiply(b, a);
    if (typeof b === "number") return this.emit(Opcode.multiply, [a, b]);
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
