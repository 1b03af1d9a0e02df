import { PlanBuilder } from "../plan/builder.ts";
import { FALSE, Opcode, TRUE } from "../plan/plan.ts";

/** Builds gates. A gate with a public operand or a repeated one needs no bootstrap, and is not built. */
export class Gates extends PlanBuilder {
  /** Both ways: from a wire to its negation, where that exists. */
  private readonly negations: number[] = [];

  private areOpposite(a: number, b: number): boolean {
    return this.negations[a] === b;
  }

  not(a: number): number {
    if (a < 0) return a === TRUE ? FALSE : TRUE;
    if (this.negations[a] === undefined) {
      const negation = this.emit(Opcode.not, [a]);
      while (this.negations.length <= negation) this.negations.push(undefined as never);
      [this.negations[a], this.negations[negation]] = [negation, a];
    }
    return this.negations[a];
  }

  and(a: number, b: number): number {
    if (a < 0) return a === TRUE ? b : FALSE;
    if (b < 0) return this.and(b, a);
    if (a === b) return a;
    return this.areOpposite(a, b) ? FALSE : this.emit(Opcode.and, [a, b]);
  }

  or(a: number, b: number): number {
    if (a < 0) return a === TRUE ? TRUE : b;
    if (b < 0) return this.or(b, a);
    if (a === b) return a;
    return this.areOpposite(a, b) ? TRUE : this.emit(Opcode.or, [a, b]);
  }

  xor(a: number, b: number): number {
    if (a < 0) return a === TRUE ? this.not(b) : b;
    if (b < 0) return this.xor(b, a);
    if (a === b) return FALSE;
    return this.areOpposite(a, b) ? TRUE : this.emit(Opcode.xor, [a, b]);
  }

  mux(condition: number, yes: number, no: number): number {
    if (condition < 0) return condition === TRUE ? yes : no;
    if (yes === no) return yes;
    if (yes === TRUE || yes === condition) return this.or(condition, no);
    if (no === FALSE || no === condition) return this.and(condition, yes);
    if (yes === FALSE || this.areOpposite(condition, yes)) return this.and(this.not(condition), no);
    if (no === TRUE || this.areOpposite(condition, no)) return this.or(this.not(condition), yes);
    return this.areOpposite(yes, no) ? this.xor(condition, no) : this.emit(Opcode.mux, [condition, yes, no]);
  }
}
