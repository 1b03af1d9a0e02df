import { largest } from "../../../plan/counts.ts";
import { integerAt, Opcode, operandAt } from "../../../plan/plan.ts";
import { levelOf } from "../stages.ts";
import {
  budgetPrediction,
  factorGrowth,
  log2,
  logSum,
  maskGrowth,
  modulusSizes,
  type NoiseModel,
  rootBounds,
  type Setting,
  sumFor,
} from "./model.ts";

function boundsOf(setting: Setting): ReturnType<typeof rootBounds> {
  const { rounding, fresh, keySwitch } = rootBounds(setting, setting.traits.roundsUpward, setting.ringDegree / 2);
  const t = log2(setting.plainModulus);
  return { rounding: rounding + t, fresh: fresh + t, keySwitch: keySwitch + t };
}

/**
 * By value: a bound on m + t·e at the worst root of unity. BGV multiplies noise by noise, so after a few products one
 * root dominates and a variance says little. `divide` gives what is left of a bound between two levels.
 */
function noiseOf(
  setting: Setting,
  divide: (bound: number, from: number, to: number) => number | undefined,
): Float64Array {
  const {
    body: { operations },
    stages,
  } = setting;
  const { rounding, fresh, keySwitch } = boundsOf(setting);
  const t = log2(setting.plainModulus);
  const noise = new Float64Array(operations.opcodes.length);

  function after(opcode: Opcode, index: number): number {
    const first = operandAt(operations, index);
    const a = noise[first];
    const b = noise[operandAt(operations, index, 1)];
    switch (opcode) {
      case Opcode.input:
        return fresh;
      case Opcode.add:
      case Opcode.subtract:
        return sumFor(setting, first === operandAt(operations, index, 1))(a, b);
      case Opcode.multiply:
        return a + b;
      case Opcode.addInteger:
        return logSum(a, t);
      case Opcode.multiplyInteger:
        return a + factorGrowth(integerAt(operations, index), setting);
      case Opcode.addSlots:
        return logSum(a, maskGrowth(setting) + 1);
      case Opcode.multiplySlots:
      case Opcode.multiplyMask:
        return a + maskGrowth(setting);
      case Opcode.relinearize:
      case Opcode.rotate:
        return logSum(a, keySwitch);
      case Opcode.rescale: {
        const rest = divide(a, levelOf(stages[first]), levelOf(stages[index]));
        return rest === undefined ? a : logSum(rest, rounding);
      }
      default:
        return a;
    }
  }

  operations.opcodes.forEach((opcode, index) => {
    noise[index] = after(opcode, index);
  });
  return noise;
}

/** Decryption is right while every coefficient stays below q/2. One is about √n times smaller than the bound. */
function modulusPastNoise({ ringDegree }: Setting): number {
  return 1 - Math.log2(ringDegree) / 2;
}

export const bgvModel: NoiseModel = {
  /** Each rescale drops just enough to bring the noisiest value of its level down to the rounding error. */
  demand(setting) {
    const { rounding } = boundsOf(setting);
    const drops = new Array<number>(levelOf(largest(setting.stages))).fill(1);
    const noise = noiseOf(setting, (bound, from) => {
      drops[from] = Math.max(drops[from], bound - rounding);
      return rounding;
    });
    const above = [...drops];
    for (let level = drops.length - 2; level >= 0; level--) above[level] += above[level + 1];
    const margin = modulusPastNoise(setting);
    const base = largest(noise.map((bound, i) => bound + margin - (above[levelOf(setting.stages[i])] ?? 0)));
    return { base, drops, perLevel: rounding + 2, scale: 0 };
  },
  predict(setting, ring) {
    const sizes = modulusSizes(ring);
    const margin = modulusPastNoise(setting);
    return budgetPrediction(setting, (each) =>
      noiseOf(each, (bound, from, to) => (sizes[from] > sizes[to] ? bound - sizes[from] + sizes[to] : undefined)).map(
        (bound, i) => sizes[levelOf(setting.stages[i])] - bound - margin,
      ),
    );
  },
};
