/** Finds a modulus chain for one ring degree. */

import { unsupported } from "../../../common/problem.ts";
import { largest } from "../../../plan/counts.ts";
import { Opcode, type Ring } from "../../../plan/plan.ts";
import type { Pinned } from "../../../schemas/request.ts";
import { smallestScale } from "../noise/ckks.ts";
import type { NoiseModel, Prediction, Setting, Shape } from "../noise/model.ts";
import { bitsOf, chainOfShape, chainOfSizes, type Room } from "./chain.ts";
import { digitRatioOf } from "./digits.ts";

export interface Task {
  setting: Omit<Setting, "digitRatio" | "hasSpecialPrime">;
  model: NoiseModel;
  /** The plan's multiplications in a row. */
  depth: number;
  pinned: Pinned;
  /** What the security level allows at this ring degree. */
  modulusBits: number;
  /** The chain and the keys must suit these plans too, which are a room's for fewer participants. */
  others: Task[];
}

export interface Fit {
  ring: Ring;
  prediction: Prediction;
}

/** Rotating adds key-switching noise to a value that no product has made noisier, so it gains from a larger prime. */
const ROTATION_HEADROOM = 8;
const PRIME_SIZES = [60, 50, 42, 36, 30, 25, 22, 19];

export function switchesKeys({ setting }: Task): boolean {
  return setting.body.operations.opcodes.some((opcode) => opcode === Opcode.relinearize || opcode === Opcode.rotate);
}

export function roomsOf({ setting, modulusBits }: Task): Room[] {
  const headroom = setting.body.operations.opcodes.includes(Opcode.rotate) ? ROTATION_HEADROOM : 0;
  return PRIME_SIZES.map((bits) => ({ modulusBits, primeBits: Math.min(bits, setting.traits.primeBits), headroom }));
}

export function settingOn({ setting }: Pick<Task, "setting">, ring: Ring): Setting {
  return { ...setting, digitRatio: digitRatioOf(ring, setting), hasSpecialPrime: ring.specialPrimes.length > 0 };
}

export function predictOn(task: Pick<Task, "setting" | "model">, ring: Ring): Fit {
  return { ring, prediction: task.model.predict(settingOn(task, ring), ring) };
}

/** Keeps the first rescales, so that the noise runs out as late in the program as it can. */
function resized(shape: Shape, bits: number): Shape {
  const drops = [...shape.drops];
  let base = shape.base + bits - bitsOf(shape);
  while (drops.length > 0 && base < Math.min(shape.base, shape.perLevel)) base += drops.pop() ?? 0;
  return { ...shape, base: Math.max(base, 1), drops };
}

/** The shape that the plan needs, lengthened or shortened to a pinned depth. */
function wantedShape({ model, pinned, depth }: Task, setting: Setting): Shape {
  const shape = model.demand(setting, pinned.scale);
  if (pinned.depth === undefined || pinned.depth === depth) return shape;
  return resized(shape, bitsOf(shape) + (pinned.depth - depth) * shape.perLevel);
}

function optimistic(task: Task): Setting {
  return { ...task.setting, digitRatio: -ROTATION_HEADROOM, hasSpecialPrime: true };
}

/** No chain for this ring degree can have fewer bits, before its key-switching prime. */
export function leastBits(task: Task): number {
  return bitsOf(wantedShape(task, optimistic(task)));
}

/** The primes decide the key-switching noise, which decides the primes. A few rounds settle it. */
export function settle(task: Task, hasSpecialPrime: boolean, room: Room): Fit | undefined {
  let [digitRatio, slack] = [-room.headroom, 0];
  for (let round = 0; round < 8; round++) {
    const setting = { ...task.setting, digitRatio, hasSpecialPrime };
    const shape = wantedShape(task, setting);
    const ring =
      bitsOf(shape) <= room.modulusBits && chainOfShape(setting, { ...shape, base: shape.base + slack }, room);
    if (!ring) return undefined;
    const fit = predictOn(task, ring);
    const { fault } = fit.prediction;
    if (!fault) return fit;
    const actual = digitRatioOf(ring, setting);
    if (actual > digitRatio) digitRatio = actual + 0.25;
    // More modulus would not cure these: the user asked for less, or the scale is at its largest.
    else if (fault.kind === "precision" || (task.pinned.depth ?? task.depth) < task.depth) return fit;
    else slack += 1 + slack;
  }
  return undefined;
}

/** The smallest chain that holds the plan, if the security level allows one. */
export function smallestFit(task: Task): Fit | undefined {
  if (leastBits(task) > task.modulusBits) return undefined;
  const rooms = roomsOf(task);
  const alone = switchesKeys(task) ? undefined : settle(task, false, rooms[0]);
  return rooms.reduce<Fit | undefined>((found, room) => found ?? settle(task, true, room), alone);
}

/** The best that a ring degree that is too small can do, so that the user can run it and watch it fail. */
export function largestFit(task: Task): Fit | undefined {
  const setting = { ...optimistic(task), digitRatio: 0, hasSpecialPrime: switchesKeys(task) || task.modulusBits > 60 };
  const wanted = wantedShape(task, setting);
  const rooms = roomsOf(task).map((room) => ({ ...room, headroom: 0 }));
  for (let bits = Math.min(task.modulusBits, bitsOf(wanted)); bits > 0; bits -= 2) {
    let shape = wanted;
    // CKKS gives up precision before it gives up levels.
    const floor = task.pinned.scale ?? smallestScale(setting.ringDegree);
    for (let scale = wanted.scale - 1; scale >= floor && bitsOf(shape) > bits; scale--) {
      shape = {
        ...wanted,
        scale,
        drops: wanted.drops.map(() => scale),
        base: (wanted.base * scale) / wanted.scale + 2,
      };
    }
    for (const room of rooms) {
      const ring = chainOfShape(setting, resized(shape, bits), room);
      if (ring && digitRatioOf(ring, setting) < 4) return predictOn(task, ring);
    }
  }
  return undefined;
}

export function pinnedFit(task: Task, sizes: number[]): Fit {
  if (sizes.length === 1 && switchesKeys(task)) {
    unsupported(undefined, "This program switches keys, so modulusChain needs a second prime, which is kept for that.");
  }
  const setting = { ...optimistic(task), hasSpecialPrime: sizes.length > 1 };
  const rescales = largest(setting.stages) > 1 && sizes.length > 2;
  const scale = task.pinned.scale ?? (rescales ? sizes[sizes.length - 2] : task.model.demand(setting).scale);
  return predictOn(task, chainOfSizes(setting, sizes, scale));
}
