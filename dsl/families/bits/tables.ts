import { Interner } from "../../common/interner.ts";
import { DIGIT_VALUES } from "../../plan/interpret.ts";
import { FALSE, Opcode, TRUE } from "../../plan/plan.ts";
import { Gates } from "./gates.ts";
import { emitLookup, LARGEST_SQUARED_NORM, lookupOf, reachOf, squaredNorm } from "./lookup.ts";

/** So many bits can be added up under one lookup. */
export const WIDEST_SUM = DIGIT_VALUES - 1;

/** Gates, and lookups in one table of any function of a small sum. A lookup's result can be a digit of several bits. */
export class Tables extends Gates {
  private readonly digits = new Map<number, number>();
  private readonly lookups = new Interner();

  mostOf(wire: number): number {
    return wire < 0 ? Number(wire === TRUE) : (this.digits.get(wire) ?? 1);
  }

  /** `at(constant + Σ weight·wire)`. The caller keeps that sum within a digit, and distinct wires within the norm. */
  lookUp(wires: readonly number[], at: (sum: number) => number, weights: readonly number[] = [], start = 0): number {
    let constant = start;
    const terms = new Map<number, number>();
    wires.forEach((wire, i) => {
      const [weight, base] = [weights[i] ?? 1, this.baseOf(wire)];
      if (wire === TRUE || base !== wire) constant += weight;
      if (wire < 0) return;
      const signed = base === wire ? weight : -weight;
      // A wire's noise adds up with itself. Where that would be too much, the repeat is a bootstrapped copy.
      const grows = terms.has(base) && (terms.get(base) as number) * signed > 0;
      const isTooNoisy = grows && (wires.length > 3 || weights.length > 0);
      const operand = isTooNoisy ? this.copyOf(base) : base;
      terms.set(operand, (terms.get(operand) ?? 0) + signed);
    });
    const operands = [...terms.keys()].filter((wire) => terms.get(wire) !== 0).sort((a, b) => a - b);
    const index = { operands, weights: operands.map((wire) => terms.get(wire) as number), constant };
    const [least, most] = reachOf(index, (wire) => this.mostOf(wire));
    const table: number[] = [];
    for (let sum = least; sum <= most; sum++) table.push(at(sum));
    const [first, last, largest] = [table[0], table[table.length - 1], Math.max(...table)];
    if (largest <= 1 && table.every((entry) => entry === first)) return first ? TRUE : FALSE;
    if (operands.length === 1 && this.mostOf(operands[0]) === 1 && largest <= 1) {
      // A wire that counts twice never reaches the entries between these.
      if (first === last) return first ? TRUE : FALSE;
      return last > first === index.weights[0] > 0 ? operands[0] : this.not(operands[0]);
    }
    // Only bits can be public, so a digit that has turned out to be is looked up from the plan's first input.
    if (operands.length === 0) return this.lookUp([0], () => first);
    if (squaredNorm(index.weights) > LARGEST_SQUARED_NORM) throw new Error("a lookup is too noisy");
    const [sum, entries] = [this.lookups.numberOf([...operands, ...index.weights]), this.lookups.numberOf(table)];
    const make = (): number =>
      emitLookup(this, { operands, weights: index.weights, constant: constant - least, tables: [table] });
    const value = this.lookups.intern(0, sum, entries, 0, make);
    if (largest > 1) this.digits.set(value, largest);
    return value;
  }

  private copyOf(wire: number): number {
    const table = Array.from({ length: this.mostOf(wire) + 1 }, (_, entry) => entry);
    const copy = emitLookup(this, { operands: [wire], weights: [1], constant: 0, tables: [table] });
    this.digits.set(copy, this.mostOf(wire));
    return copy;
  }

  /** Both halves of a swap read the same bits, so one rotation will give them. */
  protected override otherChoice(_chosen: number, operands: number[]): number {
    return this.emit(Opcode.mux, operands);
  }

  override fullAdd(a: number, b: number, c: number): { sum: number; carry: number } {
    return { sum: this.lookUp([a, b, c], (sum) => sum & 1), carry: this.lookUp([a, b, c], (sum) => sum >> 1) };
  }

  private overAll(wires: readonly number[], at: (sum: number) => number): number {
    const rest = [...wires];
    while (rest.length > WIDEST_SUM) rest.push(this.lookUp(rest.splice(0, WIDEST_SUM), at));
    return this.lookUp(rest, at);
  }

  override any(wires: readonly number[]): number {
    const distinct = new Set(wires);
    distinct.delete(FALSE);
    return distinct.has(TRUE) ? TRUE : this.overAll([...distinct], (sum) => Number(sum > 0));
  }

  override parity(wires: readonly number[]): number {
    return this.overAll(wires, (sum) => sum & 1);
  }

  override replay(opcode: Opcode, operands: number[], args: number[]): number {
    if (opcode !== Opcode.lookup) return super.replay(opcode, operands, args);
    const { weights, constant, tables } = lookupOf(operands, args);
    return this.lookUp(operands, (sum) => tables[0][sum], weights, constant);
  }
}
