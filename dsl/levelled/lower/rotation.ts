import { wrap } from "../../circuit/slots.ts";
import type { PlanBuilder } from "../../plan/builder.ts";
import { Opcode } from "../../plan/plan.ts";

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
