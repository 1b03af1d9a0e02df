import { type Budget, PlanBuilder, rewrite } from "../../../plan/builder.ts";
import { type Body, Opcode, operandsAt } from "../../../plan/plan.ts";

/**
 * BFV's noise fills the modulus from below, and the primes that it has covered carry nothing. A value is switched down
 * past them before it is multiplied or rotated, so the later a product comes, the less it costs: (a·b)·c becomes
 * switch(a·b)·switch(c). `spent` is, by value, how many of the last primes it can lose.
 */
export function dropSpentPrimes(body: Body, budget: Budget, spent: ArrayLike<number>): Body {
  const builder = new PlanBuilder(budget);
  const levels: number[] = [];
  // By value and then by level: the copies that have been switched down.
  const copies = new Map<number, number[]>();

  function at(value: number, level: number): number {
    if (levels[value] === level) return value;
    const known = copies.get(value) ?? [];
    copies.set(value, known);
    // Each dropped prime is work, so a new copy starts from the nearest one above it.
    const nearest = known.slice(0, level).findLast((copy) => copy !== undefined) ?? value;
    known[level] ??= builder.emit(Opcode.rescale, [nearest], [level]);
    levels[known[level]] = level;
    return known[level];
  }

  return rewrite(body, builder, ({ index, opcode, operands, copy }) => {
    const isCostly = opcode === Opcode.multiply || opcode === Opcode.rotate || opcode === Opcode.multiplySlots;
    const wanted = isCostly ? Array.from(operandsAt(body.operations, index), (value) => spent[value]) : [];
    const level = Math.max(0, ...wanted, ...operands.map((value) => levels[value]));
    const value = copy(operands.map((operand) => at(operand, level)));
    levels[value] = level;
    return value;
  });
}
