import { largest } from "../../plan/counts.ts";
import { integerAt, Opcode, operandAt } from "../../plan/plan.ts";
import {
  budgetPrediction,
  deviations,
  log2,
  logSum,
  maskGrowth,
  modulusSizes,
  type NoiseModel,
  type Setting,
} from "./model.ts";

/** From a coefficient's deviation to the largest coefficient of an unlucky run. */
const TAIL = 3.5;
/** Without slots only the constant coefficient is read, so only it can make the result wrong. */
const SCALAR_TAIL = 3;
/** The digits' mean lands on a few roots of unity, so their noise varies more from key to key than the rest. */
const DIGIT_MARGIN = 1.5;
/** No root of the secret is more than four times its root mean square, bar one key in a thousand. */
const LARGEST_MOMENT = 16;

/** A product's noise is t·(e1·w2 + e2·w1), where w = (c0 + c1·s)/q has the same spread as a rounding error. */
function productGrowth(setting: Setting): number {
  return log2(setting.plainModulus) + Math.log2(setting.ringDegree) / 2 + deviations(setting).rounding;
}

/** By value: the deviation of a coefficient of its noise. Sums are taken as fully correlated, as x + x is. */
function noiseOf(setting: Setting): Float64Array {
  const { operations } = setting.body;
  const { fresh, digits, rounding } = deviations(setting);
  const [keySwitch, growth] = [logSum(digits + DIGIT_MARGIN, rounding), productGrowth(setting)];
  const noise = new Float64Array(operations.opcodes.length);
  // The power of the secret in the noise. Its k-th power has k! times the variance of k independent factors.
  const powers = new Uint8Array(operations.opcodes.length).fill(1);
  operations.opcodes.forEach((opcode, index) => {
    const [a, b] = [operandAt(operations, index), operandAt(operations, index, 1)];
    const binary = opcode === Opcode.add || opcode === Opcode.subtract || opcode === Opcode.multiply;
    if (opcode !== Opcode.input) powers[index] = Math.max(powers[a], binary ? powers[b] : 0);
    if (opcode === Opcode.multiply) powers[index] = Math.min(powers[index] + 1, LARGEST_MOMENT);
    if (opcode === Opcode.input) noise[index] = fresh;
    else if (opcode === Opcode.multiply)
      noise[index] = logSum(noise[a], noise[b]) + growth + Math.log2(powers[index]) / 2;
    else if (binary) noise[index] = logSum(noise[a], noise[b]);
    else if (opcode === Opcode.multiplyInteger) noise[index] = noise[a] + log2(integerAt(operations, index));
    else if (opcode === Opcode.multiplyMask) noise[index] = noise[a] + maskGrowth(setting);
    else if (opcode === Opcode.relinearize || opcode === Opcode.rotate) noise[index] = logSum(noise[a], keySwitch);
    else noise[index] = opcode === Opcode.addInteger ? logSum(noise[a], -1) : noise[a];
  });
  return noise;
}

/** Decryption is right while the noise stays below q / 2t. */
function modulusFor(noise: number, { plainModulus, slots }: Setting): number {
  return noise + (slots > 1 ? TAIL : SCALAR_TAIL) + log2(plainModulus) + 1;
}

export const bfvModel: NoiseModel = {
  demand: (setting) => ({
    base: modulusFor(largest(noiseOf(setting)), setting),
    drops: [],
    perLevel: productGrowth(setting) + 2,
    scale: 0,
  }),
  predict(setting, ring) {
    const [modulus] = modulusSizes(ring);
    return budgetPrediction(noiseOf(setting).map((noise) => modulus - modulusFor(noise, setting)));
  },
};
