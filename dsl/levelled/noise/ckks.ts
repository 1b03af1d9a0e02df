import type { Ranges } from "../../clear/ranges.ts";
import { largest } from "../../plan/counts.ts";
import {
  argumentAt,
  argumentsAt,
  integerAt,
  Opcode,
  type Operations,
  operandAt,
  operandsAt,
  wiresOf,
} from "../../plan/plan.ts";
import { levelOf } from "../stages.ts";
import {
  independentSum,
  log2,
  logSum,
  modulusSizes,
  type NoiseModel,
  type Prediction,
  rootBounds,
  type Setting,
} from "./model.ts";

/** Encoding goes through an FFT in doubles, whose error is relative to the largest slot. */
const ENCODING_ERROR = -50;
/** The cleartext run rounds too, and it is what the result is compared with. */
const DOUBLE_ERROR = -53;
const BIASED = [
  Opcode.rotate,
  Opcode.multiplyReal,
  Opcode.multiplyMask,
  Opcode.addReal,
  Opcode.bootstrap,
  Opcode.addSlots,
  Opcode.multiplySlots,
];
const LARGEST_SCALE = 110;

export interface Accuracy {
  ranges: Ranges;
  precisionBits: number;
  bootstrapPrecisionBits?: number | undefined;
}

/** By value: the size of its largest slot. Only sums, products and inputs differ from their operand. */
export function magnitudesOf(operations: Operations, ranges: Ranges): Float64Array {
  const own = [Opcode.input, Opcode.add, Opcode.subtract, Opcode.multiply, Opcode.addReal, Opcode.addSlots];
  const sizes = new Float64Array(operations.opcodes.length);
  operations.opcodes.forEach((opcode, index) => {
    if (own.includes(opcode)) sizes[index] = Math.log2(ranges.magnitudes[operations.nodes[index]]);
    else sizes[index] = sizes[operandAt(operations, index)] + factorOf(operations, index);
  });
  return sizes;
}

/** The size of an operation's public real, or of the largest of them. */
function constantOf(operations: Operations, index: number): number {
  const opcode = operations.opcodes[index];
  if (opcode !== Opcode.addSlots && opcode !== Opcode.multiplySlots)
    return Math.log2(Math.abs(argumentAt(operations, index)));
  return Math.log2(
    largest(
      argumentsAt(operations, index)
        .slice(Number(opcode === Opcode.multiplySlots))
        .map(Math.abs),
    ),
  );
}

function factorOf(operations: Operations, index: number): number {
  const opcode = operations.opcodes[index];
  if (opcode === Opcode.multiplyInteger) return log2(integerAt(operations, index));
  return opcode === Opcode.multiplyReal || opcode === Opcode.multiplySlots ? constantOf(operations, index) : 0;
}

interface Analysis {
  /** By value: a bound on the error of a slot. */
  errors: Float64Array;
  /** By value: the modulus that it, or the constant that it is made with, must fit in. */
  room: Float64Array;
  magnitudes: Float64Array;
}

function analyse(setting: Setting, accuracy: Accuracy, levelScale: (level: number) => number): Analysis {
  const {
    body: { operations },
    stages,
  } = setting;
  // The error of a slot that is never printed does no harm.
  const { rounding, fresh, keySwitch } = rootBounds(setting, false, setting.slots);
  const magnitudes = magnitudesOf(operations, accuracy.ranges);
  const [errors, room, scales] = [0, 1, 2].map(() => new Float64Array(stages.length));
  // By value: a bit for each input that it depends on. Inputs can share a bit, which errs on the safe side.
  const sources = new Int32Array(stages.length);
  let inputs = 0;

  // Each of a public list's 2·slots coefficients is rounded by up to a half.
  const listError = (scale: number, size: number): number =>
    logSum(Math.log2(setting.slots) - scale, size + ENCODING_ERROR);

  function errorAfter(opcode: Opcode, index: number, a: number, b: number): number {
    const scale = scales[index];
    const sumOf = sources[a] & sources[b] ? logSum : independentSum;
    switch (opcode) {
      case Opcode.input:
        return logSum(fresh - scale, magnitudes[index] + ENCODING_ERROR);
      case Opcode.add:
      case Opcode.subtract:
        return sumOf(errors[a], errors[b]);
      case Opcode.multiply:
        return logSum(sumOf(errors[a] + magnitudes[b], errors[b] + magnitudes[a]), errors[a] + errors[b]);
      case Opcode.addReal:
        return logSum(errors[a], -scale);
      case Opcode.multiplyInteger:
        return errors[a] + factorOf(operations, index);
      case Opcode.multiplyReal:
        return logSum(errors[a] + factorOf(operations, index), logSum(magnitudes[a], errors[a]) - (scale - scales[a]));
      case Opcode.addSlots:
        return logSum(errors[a], listError(scale, constantOf(operations, index)));
      case Opcode.multiplySlots:
      case Opcode.multiplyMask: {
        const factor = factorOf(operations, index);
        return logSum(errors[a] + factor, logSum(magnitudes[a], errors[a]) + listError(scale - scales[a], factor));
      }
      case Opcode.relinearize:
      case Opcode.rotate:
        return independentSum(errors[a], keySwitch - scale);
      case Opcode.rescale:
        return independentSum(errors[a], rounding - scale);
      case Opcode.bootstrap:
        return logSum(errors[a], -(accuracy.bootstrapPrecisionBits ?? 0));
      default:
        return errors[a];
    }
  }

  operations.opcodes.forEach((opcode, index) => {
    const [a, b] = [operandAt(operations, index), operandAt(operations, index, 1)];
    scales[index] =
      opcode === Opcode.dropPrimes ? scales[a] : levelScale(levelOf(stages[index])) * (1 + (stages[index] % 2));
    for (const operand of operandsAt(operations, index)) sources[index] |= sources[operand];
    if (opcode === Opcode.input) sources[index] = 1 << (inputs++ % 30);
    // These have errors that lean one way, whatever the input.
    if (BIASED.includes(opcode)) sources[index] |= 1 << 30;
    errors[index] = logSum(errorAfter(opcode, index, a, b), magnitudes[index] + DOUBLE_ERROR);
    const constant = constantOf(operations, index);
    let size = Math.max(0, logSum(magnitudes[index], errors[index]));
    if (opcode === Opcode.addReal || opcode === Opcode.addSlots) size = Math.max(size, constant);
    if (opcode === Opcode.multiplyReal || opcode === Opcode.multiplySlots) size = Math.max(size, constant - scales[a]);
    // One bit for the sign, and two that encoders insist on.
    room[index] = size + scales[index] + 3;
  });
  return { errors, room, magnitudes };
}

/** The print with the fewest correct bits, counted as the report counts them. */
function worstPrint(
  { body }: Setting,
  { ranges }: Accuracy,
  { errors, magnitudes }: Analysis,
): { print: number; bits: number } {
  let worst = { print: 0, bits: Number.POSITIVE_INFINITY };
  body.outputs.forEach((output, print) => {
    for (const value of wiresOf(output)) {
      const bits =
        Math.log2(Math.max(1, ranges.printed[print])) - logSum(errors[value], magnitudes[value] + ENCODING_ERROR);
      if (!(bits >= worst.bits)) worst = { print, bits: Number.isNaN(bits) ? Number.NEGATIVE_INFINITY : bits };
    }
  });
  return worst;
}

/** Below this there are too few primes of the scale's size. */
export function smallestScale(ringDegree: number): number {
  return Math.log2(ringDegree) + 8;
}

/** The smallest scale that gives the precision, or the largest there is. Precision never falls as the scale grows. */
function scaleFor(setting: Setting, accuracy: Accuracy): number {
  let [low, high] = [smallestScale(setting.ringDegree), LARGEST_SCALE];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (
      worstPrint(
        setting,
        accuracy,
        analyse(setting, accuracy, () => middle),
      ).bits >= accuracy.precisionBits
    )
      high = middle;
    else low = middle + 1;
  }
  return low;
}

export function ckksModel(accuracy: Accuracy): NoiseModel {
  return {
    demand(setting, scale = scaleFor(setting, accuracy)) {
      const rescales = levelOf(largest(setting.stages));
      const { room } = analyse(setting, accuracy, () => scale);
      const base = largest(
        room.map((bits, value) => bits - scale * (rescales - levelOf(setting.stages[value]))),
        scale + 3,
      );
      return { base, drops: new Array<number>(rescales).fill(scale), perLevel: scale, scale };
    },
    predict(setting, ring): Prediction {
      const analysis = analyse(setting, accuracy, (level) => Math.log2(ring.levels[level].scale));
      const bits = analysis.errors.map((error, value) => Math.max(0, analysis.magnitudes[value]) - error);
      const sizes = modulusSizes(ring);
      const value = analysis.room.findIndex((room, index) => !(room <= sizes[levelOf(setting.stages[index])]));
      if (value >= 0) return { bits, fault: { kind: "overflow", value } };
      const worst = worstPrint(setting, accuracy, analysis);
      return worst.bits >= accuracy.precisionBits ? { bits } : { bits, fault: { kind: "precision", ...worst } };
    },
  };
}
