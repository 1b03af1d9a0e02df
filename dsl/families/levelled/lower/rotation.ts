import { argumentOf, operandOf } from "../../../circuit/circuit.ts";
import { wrap } from "../../../circuit/slots.ts";
import type { PlanBuilder } from "../../../plan/builder.ts";
import type { Lowering } from "../../../plan/lowering.ts";
import { Opcode } from "../../../plan/plan.ts";

/** Every rotation in a plan goes left by 1 to period − 1, so equal rotations share a key and a full turn needs none. */
export function rotate(builder: PlanBuilder, value: number, steps: number, period: number): number {
  const left = wrap(steps, period);
  return left === 0 ? value : builder.emit(Opcode.rotate, [value], [left]);
}

/** Rotates the first `length` slots among themselves, and leaves the others as they are. */
export function rotateList(builder: PlanBuilder, value: number, steps: number, length: number, period: number): number {
  const left = length === 0 ? 0 : wrap(steps, length);
  if (left === 0 || length === period) return rotate(builder, value, left, period);
  const part = (shift: number, from: number, to: number): number =>
    builder.emit(Opcode.multiplyMask, [rotate(builder, value, shift, period)], [from, to]);
  const list = builder.emit(Opcode.add, [part(left, 0, length - left), part(left - length, length - left, length)]);
  return builder.emit(Opcode.add, [list, part(0, length, period)]);
}

export interface SlotOperations<T> {
  /** It is public, and the same in every slot. */
  isPublic(value: T): boolean;
  add(a: T, b: T): T;
  /** Keeps the first slots, and makes the others zero. */
  mask(value: T, count: number): T;
  rotate(value: T, steps: number): T;
}

/** Adds a value to its own rotations by 1, 2, 4, …, which leaves the sum of the whole row in every slot. */
export function sumSlots<T>({ circuit, layout }: Lowering, node: number, value: T, on: SlotOperations<T>): T {
  const count = argumentOf(circuit, node);
  if (layout.lengths[operandOf(circuit, node, 0)] === 0 || on.isPublic(value)) {
    // All slots are equal, so the sum is a multiple: double and add.
    return [...count.toString(2)]
      .slice(1)
      .reduce((sum, bit) => (bit === "1" ? on.add(on.add(sum, sum), value) : on.add(sum, sum)), value);
  }
  let sum = layout.wholeSums.has(node) ? value : on.mask(value, count);
  for (let steps = 1; steps < layout.period; steps *= 2) sum = on.add(sum, on.rotate(sum, steps));
  return sum;
}

/** For the lowerings in which a ciphertext is a number, and anything else is public. An array has every slot. */
export function onCiphertexts<T>(builder: PlanBuilder, period: number, add: (a: T, b: T) => T): SlotOperations<T> {
  return {
    isPublic: (value) => typeof value !== "number" && !Array.isArray(value),
    add,
    mask: (value, count) =>
      (Array.isArray(value)
        ? value.map((each, slot) => (slot < count ? each : each - each))
        : builder.emit(Opcode.multiplyMask, [value as number], [0, count])) as T,
    rotate: (value, steps) =>
      (Array.isArray(value)
        ? value.map((_, slot) => value[(slot + steps) % period])
        : rotate(builder, value as number, steps, period)) as T,
  };
}
