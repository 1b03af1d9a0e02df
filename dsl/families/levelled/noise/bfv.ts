import { largest } from "../../../plan/counts.ts";
import { integerAt, Opcode, type Operations, operandAt, operandsAt, type Ring } from "../../../plan/plan.ts";
import { levelOf } from "../stages.ts";
import {
  budgetPrediction,
  deviations,
  factorGrowth,
  log2,
  logSum,
  maskGrowth,
  modulusSizes,
  type NoiseModel,
  type Setting,
  sumFor,
} from "./model.ts";

/** From a coefficient's deviation to the largest coefficient of an unlucky run. */
const TAIL = 3.5;
/** Without slots only the constant coefficient is read, so only it can make the result wrong. */
const SCALAR_TAIL = 3;
/** The largest of a few thousand coefficients is typically four deviations. */
const TYPICAL_TAIL = 2;
/** The digits' mean lands on a few roots of unity, so their noise varies more from key to key than the rest. */
const DIGIT_MARGIN = 1.5;
/** What a switch down adds stays this far below the noise that is there already. */
const SWITCHING_MARGIN = 10;
/**
 * A Gaussian's k-th power has k! times the variance of k independent factors, until one root of unity dominates.
 * That root's size varies from key to key, so each step has a margin.
 */
const SECRET_MOMENT = { margin: 1.1, most: 20 };
const MASK_MOMENT = { margin: 1.5, most: 8 };

function momentGrowth(power: number, { margin, most }: typeof SECRET_MOMENT): number {
  return power > 1 ? Math.log2(Math.min(margin * power, most)) / 2 : 0;
}

/**
 * By multiplication: how much more its noise grows than with independent factors. Each product multiplies the noise
 * by the secret once more, and by the other operand's mask c1, which in x·y·y·y is the same each time.
 */
function correlationsOf(operations: Operations): Float64Array {
  const { opcodes } = operations;
  const growth = new Float64Array(opcodes.length);
  // By value: the powers of the secret and of any one mask in its noise; a bit for each mask that its own is a sum
  // of; and a bit for each that is a factor of its noise. Masks can share a bit, which errs on the safe side.
  const [secrets, repeats, masks, factors] = [0, 1, 2, 3].map(() => new Int32Array(opcodes.length));
  let made = 0;
  opcodes.forEach((opcode, index) => {
    const [a, b = a] = operandsAt(operations, index);
    secrets[index] = opcode === Opcode.input ? 1 : Math.max(secrets[a], secrets[b]);
    repeats[index] = opcode === Opcode.input ? 1 : Math.max(repeats[a], repeats[b]);
    factors[index] = factors[a] | factors[b];
    masks[index] = opcode === Opcode.input || opcode === Opcode.multiply ? 1 << (made++ % 32) : masks[a] | masks[b];
    if (opcode !== Opcode.multiply) return;
    const isRepeated = (factors[a] & masks[b]) !== 0 || (factors[b] & masks[a]) !== 0;
    factors[index] |= masks[a] | masks[b];
    growth[index] =
      momentGrowth(++secrets[index], SECRET_MOMENT) + (isRepeated ? momentGrowth(++repeats[index], MASK_MOMENT) : 0);
  });
  return growth;
}

/** A product's noise is t·(e1·w2 + e2·w1), where w = (c0 + c1·s)/q has the same spread as a rounding error. */
function productGrowth(setting: Setting): number {
  return log2(setting.plainModulus) + Math.log2(setting.ringDegree) / 2 + deviations(setting).rounding;
}

/**
 * By value: the deviation of a coefficient of its noise. Sums are taken as fully correlated, as x + x is.
 * It is against the whole modulus, so what is added at a level counts for more, by the bits `dropped` before it.
 */
function noiseOf(setting: Setting, dropped: number[] = []): Float64Array {
  const { operations } = setting.body;
  const { fresh, digits, rounding } = deviations(setting);
  const [keySwitch, growth] = [
    logSum(digits + (setting.isTypical ? 0 : DIGIT_MARGIN), rounding),
    productGrowth(setting),
  ];
  const noise = new Float64Array(operations.opcodes.length);
  const correlations = correlationsOf(operations);
  operations.opcodes.forEach((opcode, index) => {
    const [a, b] = [operandAt(operations, index), operandAt(operations, index, 1)];
    const binary = opcode === Opcode.add || opcode === Opcode.subtract || opcode === Opcode.multiply;
    const lost = dropped[levelOf(setting.stages[index])] ?? 0;
    const sum = sumFor(setting, a === b);
    if (opcode === Opcode.input) noise[index] = fresh;
    else if (opcode === Opcode.multiply) noise[index] = sum(noise[a], noise[b]) + growth + correlations[index];
    else if (binary) noise[index] = sum(noise[a], noise[b]);
    else if (opcode === Opcode.multiplyInteger)
      noise[index] = noise[a] + factorGrowth(integerAt(operations, index), setting);
    else if (opcode === Opcode.multiplyMask || opcode === Opcode.multiplySlots)
      noise[index] = noise[a] + maskGrowth(setting);
    else if (opcode === Opcode.relinearize || opcode === Opcode.rotate)
      noise[index] = logSum(noise[a], keySwitch + lost);
    else if (opcode === Opcode.rescale) noise[index] = logSum(noise[a], rounding + lost);
    else noise[index] = opcode === Opcode.negate ? noise[a] : logSum(noise[a], lost - 1);
  });
  return noise;
}

/** Decryption is right while the noise stays below q / 2t. */
function modulusFor(noise: number, { plainModulus, slots, isTypical }: Setting): number {
  return noise + (isTypical ? TYPICAL_TAIL : slots > 1 ? TAIL : SCALAR_TAIL) + log2(plainModulus) + 1;
}

/** By value: how many of the last primes it can be switched down past, with next to no more noise. */
export function spentPrimesOf(setting: Setting, { primes }: Ring): Uint8Array {
  const { digits, rounding } = deviations(setting);
  const added = logSum(digits + DIGIT_MARGIN, rounding) + SWITCHING_MARGIN;
  const sizes = primes.slice(1).map(log2).reverse();
  return Uint8Array.from(noiseOf(setting), (noise) => {
    let count = 0;
    for (let room = noise - added; room >= sizes[count]; ) room -= sizes[count++];
    return count;
  });
}

export const bfvModel: NoiseModel = {
  demand: (setting) => ({
    base: modulusFor(largest(noiseOf(setting)), setting),
    drops: [],
    perLevel: productGrowth(setting) + 2,
    scale: 0,
  }),
  predict(setting, ring) {
    const sizes = modulusSizes(ring);
    const dropped = sizes.map((size) => sizes[0] - size);
    return budgetPrediction(setting, (each) => {
      const room = sizes[0] - modulusFor(0, each);
      return noiseOf(each, dropped).map((bits) => room - bits);
    });
  },
};
