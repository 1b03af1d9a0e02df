/** What must hold of every private plan. The checks read the plan alone, and share nothing with the passes. */

import { expect } from "vitest";
import { argumentAt, fillingReader, inputOperations, interpretPlan, Opcode, operandsAt, wiresOf } from "#dsl";
import { planPrints } from "./programs.ts";

export const INTEGER_BACKENDS = ["seal", "openfhe", "lattigo"].flatMap((name) => [`${name}-bfv`, `${name}-bgv`]);
export const REAL_BACKENDS = ["seal-ckks", "openfhe-ckks", "lattigo-ckks"];

const SCALING = [Opcode.multiply, Opcode.multiplyReal, Opcode.multiplySlots, Opcode.multiplyMask];

export function expectPrintsAtLastLevel({ header, operations, outputs }) {
  const states = [];
  operations.opcodes.forEach((opcode, index) => {
    const from = operandsAt(operations, index).map((value) => states[value]);
    const moves = opcode === Opcode.rescale || opcode === Opcode.dropPrimes;
    const [first = { level: 0, scale: header.ring.levels[0].scale }] = from;
    const level = moves ? argumentAt(operations, index) : first.level;
    const { scale, productScale } = header.ring.levels[level];
    states.push({
      level,
      scale: opcode === Opcode.rescale ? scale : SCALING.includes(opcode) ? productScale : first.scale,
      isLong: opcode === Opcode.multiply || (opcode !== Opcode.relinearize && from.some(({ isLong }) => isLong)),
    });
  });
  const last = { level: header.ring.levels.length - 1, scale: header.ring.levels.at(-1).scale, isLong: false };
  for (const wire of outputs.flatMap(wiresOf)) expect(states[wire]).toEqual(last);
}

/** Each slot of a printed ciphertext is read by a print, or is zero, or equals one that is read. */
export function expectNoPartialResults({ plan, circuit }) {
  const [values, read] = [interpretPlan(plan, circuit.inputs), new Map()];
  for (const output of plan.outputs)
    for (const wire of wiresOf(output)) {
      const slots = output.slot === undefined ? [...Array(output.count).keys()] : [output.slot];
      read.set(wire, [...(read.get(wire) ?? [0]), ...slots.map((slot) => values[wire][slot % plan.header.slots])]);
    }
  const isSame = (a, b) => Math.abs(Number(a) - Number(b)) <= 1e-9 * Math.max(1, Math.abs(Number(b)));
  for (const [wire, shown] of read)
    expect(values[wire].filter((value) => !shown.some((each) => isSame(value, each)))).toEqual([]);
}

export function expectRightAnswers(result) {
  const printed = planPrints(result);
  if (result.plan.header.scheme !== "ckks") return expect(printed).toEqual(result.expected);
  result.expected.forEach((values, print) => {
    const { magnitude, isApproximated } = result.standards[print];
    const tolerance = Math.max(magnitude, 1) * (isApproximated ? 2e-3 : 1e-9);
    for (const [slot, value] of values.entries())
      expect(Math.abs(Number(printed[print][slot]) - Number(value))).toBeLessThan(tolerance);
  });
}

export function fillingsOf(result) {
  return inputOperations(result.plan).map(fillingReader(result, result.plan));
}
