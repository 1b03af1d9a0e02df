import { PlanBuilder, rewrite, rewritePrinted } from "../../../plan/builder.ts";
import { largest } from "../../../plan/counts.ts";
import type { Lowering } from "../../../plan/lowering.ts";
import { type Body, Opcode, type Operations, operandsAt, wiresOf } from "../../../plan/plan.ts";
import { levelOf, makesProduct, stageAfter, stagesOf } from "../stages.ts";

export interface Refresh {
  /** The level from which a value is bootstrapped back to level 0. */
  lastLevel: number;
  /** A power of two above the magnitude of each value of the plan. */
  boundOf(value: number): number;
}

/** Emits operations and remembers the stage of each result. */
class Stager {
  readonly stages: number[] = [];
  /** Copies of a value at later stages, so that each is made once. */
  private readonly advanced = new Map<number, Map<number, number>>();
  private readonly refreshed = new Map<number, number>();

  constructor(
    readonly builder: PlanBuilder,
    private readonly ckks: boolean,
  ) {}

  emit(opcode: Opcode, operands: number[], args: ArrayLike<number> = []): number {
    const value = this.builder.emit(opcode, operands, args);
    this.stages[value] = stageAfter(
      opcode,
      operands.map((operand) => this.stages[operand]),
      args[0],
    );
    return value;
  }

  /** The same value at a stage no earlier than its own. */
  advance(value: number, stage: number): number {
    const from = this.stages[value];
    // A BGV product has no scale of its own, so it can meet any value at its level.
    if (this.ckks ? from === stage : levelOf(from) === levelOf(stage)) return value;
    const copies = this.advanced.get(value) ?? new Map<number, number>();
    this.advanced.set(value, copies);
    const key = this.ckks ? stage : levelOf(stage);
    const copy =
      copies.get(key) ?? (this.ckks ? this.rescaleTo(value, stage) : this.emit(Opcode.rescale, [value], [key]));
    copies.set(key, copy);
    return copy;
  }

  /** Each CKKS stage has one exact scale. Multiplying by 1, encoded at the right scale, reaches any product's. */
  private rescaleTo(value: number, stage: number): number {
    const [from, level] = [this.stages[value], levelOf(stage)];
    if (stage % 2 === 0) return this.emit(Opcode.rescale, [this.advance(value, stage - 1)], [level]);
    if (from % 2 === 1) return this.advance(this.advance(value, from + 1), stage);
    const lowered = levelOf(from) === level ? value : this.emit(Opcode.dropPrimes, [value], [level]);
    return this.emit(Opcode.multiplyReal, [lowered], [1, level]);
  }

  /** Bootstrapping works within ±1, so it takes x / bound, and the bound is multiplied back in. */
  refresh(value: number, lastLevel: number, bound: number): number {
    let fresh = this.refreshed.get(value);
    if (fresh === undefined) {
      const shrunk = this.emit(
        Opcode.multiplyReal,
        [this.advance(value, 2 * lastLevel - 2)],
        [1 / bound, lastLevel - 1],
      );
      fresh = this.emit(Opcode.bootstrap, [this.advance(shrunk, 2 * lastLevel)]);
      for (let rest = bound; rest > 1; rest /= 2 ** 30) {
        fresh = this.emit(Opcode.multiplyInteger, [fresh], [0, Math.min(rest, 2 ** 30)]);
      }
      this.refreshed.set(value, fresh);
    }
    return fresh;
  }
}

/** By value: whether it goes into a product, at once or after sums and rotations. */
function multipliedLater(operations: Operations): Uint8Array {
  const later = new Uint8Array(operations.opcodes.length);
  for (let index = later.length - 1; index >= 0; index--) {
    if (later[index] || makesProduct(operations.opcodes[index]))
      for (const value of operandsAt(operations, index)) later[value] = 1;
  }
  return later;
}

/**
 * Rescales a product only when it is about to be multiplied again, so a sum of products is rescaled once, and brings
 * operands to a common level: (a·b + c·d)·e becomes rescale(a·b + c·d)·rescale(e). With `refresh`, a value that has
 * no level left for the next multiplication is bootstrapped first. When optimising, a rescale that must come anyway
 * comes before the rotations on the way to it, which then have fewer primes to work on.
 */
export function placeRescales(body: Body, lowering: Lowering, ckks: boolean, refresh?: Refresh): Body {
  const stager = new Stager(new PlanBuilder(lowering), ckks);
  const later = lowering.optimises && !refresh ? multipliedLater(body.operations) : [];
  const { operandStarts, operands: original } = body.operations;
  return rewrite(body, stager.builder, ({ index, opcode, operands: given, args }) => {
    const multiplies = makesProduct(opcode) || (opcode === Opcode.rotate && later[index] === 1);
    const needs = (value: number): number => stager.stages[value] + (multiplies ? stager.stages[value] % 2 : 0);
    const operands = given.map((value, i) => {
      // The last rescale is kept for dividing by the bound.
      if (!refresh || !multiplies || levelOf(needs(value)) < refresh.lastLevel - 1) return value;
      return stager.refresh(value, refresh.lastLevel, refresh.boundOf(original[operandStarts[index] + i]));
    });
    const stage = Math.max(0, ...operands.map(needs));
    const aligned = operands.map((value) => stager.advance(value, stage));
    if (opcode === Opcode.multiplySlots) return stager.emit(opcode, aligned, args.with(0, levelOf(stage)));
    if (ckks && opcode === Opcode.multiplyMask) return stager.emit(opcode, aligned, [...args, levelOf(stage)]);
    return stager.emit(opcode, aligned, opcode === Opcode.multiplyReal ? [args[0], levelOf(stage)] : args);
  });
}

/** Brings all prints to the deepest level, and on CKKS to its scale: print(a·b) becomes print(rescale(a·b)). */
export function alignPrints(body: Body, lowering: Lowering, ckks: boolean): Body {
  const [stager, stages] = [new Stager(new PlanBuilder(lowering), ckks), stagesOf(body.operations)];
  const printed = largest(body.outputs.flatMap(wiresOf).map((value) => stages[value]));
  const level = Math.max(levelOf(largest(stages)), levelOf(printed + Number(ckks)));
  return rewritePrinted(
    body,
    stager.builder,
    (value) => stager.advance(value, 2 * level),
    ({ opcode, operands, args }) => stager.emit(opcode, operands, args),
  );
}
