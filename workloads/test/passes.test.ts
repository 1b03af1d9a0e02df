/** Every pass keeps the values: the circuit or the plan that it leaves prints what the program as written does. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, interpretPlan, passResults, planHash, printedValues } from "#dsl";
import { randomProgram } from "#workloads";
import { runClear } from "../../dsl/clear/run.ts";
import { Problems } from "../../dsl/common/problem.ts";
import { pack } from "../../dsl/passes/pack/pack.ts";
import { loopProgram, sizedProgram } from "../../dsl/test/generated.ts";

const seeds = fc.integer({ min: 0, max: 2 ** 30 });
const settings = (numRuns) => ({
  seed: 20261225,
  numRuns: numRuns * Number(process.env.MORE_RUNS ?? 1),
  endOnFailure: true,
});

function expectPrints(printed, { expected }, context) {
  if (!expected.flat().some((value) => typeof value === "number")) return expect(printed, context).toEqual(expected);
  const digits = 7 - Math.log10(Math.max(1, ...expected.flat().map((value) => Math.abs(Number(value)))));
  const numbers = (all, each) => all.map((values) => values.map((value) => each(Number(value))));
  expect(numbers(printed, Number), context).toEqual(numbers(expected, (value) => expect.closeTo(value, digits)));
}

function clearPrints(circuit, { lines }) {
  return runClear(circuit, lines, new Problems()).outputs;
}

/** Returns the passes that ran. */
function checkEveryPass(source, backend, options) {
  const { summary, compiled } = compile({ source, backend, options }, { runtime: "native", inspects: true });
  // A few are deeper than any secure ring, or cancel more than CKKS can promise.
  fc.pre(!summary.diagnostics.some(({ message }) => /needs depth|can promise|stops at/.test(message)));
  expect(summary.status, `${source}\n${JSON.stringify(summary.diagnostics)}`).toBe("ok");
  const results = passResults(compiled);
  expect(planHash(compile({ source, backend, options }, { runtime: "native" }).compiled.plan)).toBe(
    planHash(compiled.plan),
  );
  for (const { pass, circuit, body } of results) {
    const plan = body && { header: compiled.plan.header, ...body };
    const values = plan && interpretPlan(plan, compiled.circuit.inputs);
    const printed = plan
      ? plan.outputs.map((output) => printedValues(plan, output, (wire) => values[wire]))
      : clearPrints(circuit, compiled);
    expectPrints(printed, compiled, `after ${pass}, at ${JSON.stringify(options)}, in\n${source}`);
  }
  return results.map(({ pass }) => pass);
}

const levels = fc.constantFrom(0, 1, 2);

test.each([
  ["exact", "seal-bfv"],
  ["exact", "tfhe-shortint"],
  ["residue", "seal-bfv"],
  ["residue", "openfhe-bgv"],
  ["word", "lattigo-bgv"],
  ["word", "tfhe-boolean"],
  ["word", "tfhe-shortint"],
  ["real", "seal-ckks"],
])("on a random %s program for %s", (meaning, backend) => {
  const property = fc.property(seeds, levels, (seed, opt) => {
    const { source, options } = randomProgram(meaning, seed);
    expect(checkEveryPass(source, backend, { ...options, opt }).includes("rebalance")).toBe(opt > 0);
  });
  fc.assert(property, settings(20));
});

test.each([
  ["tfhe-shortint", 60],
  ["tfhe-boolean", 30],
  ["lattigo-bgv", 8],
])("on sized types with declared ranges, for %s", (backend, runs) => {
  const property = fc.property(seeds, seeds, (program, seed) => {
    expect(checkEveryPass(sizedProgram(program), backend, { seed })).toContain(
      backend === "tfhe-shortint" ? "share-rotations" : "share-xors",
    );
  });
  fc.assert(property, settings(runs));
});

test.each([
  ["EncInt", {}, "seal-bfv"],
  ["EncInt", { modulus: 65537 }, "lattigo-bgv"],
  ["EncDouble", { params: { precision: 10 } }, "seal-ckks"],
])("on loops of %s with %j, some of which %s packs", (type, options, backend) => {
  let packed = 0;
  const property = fc.property(seeds, (seed) => {
    packed += checkEveryPass(loopProgram(seed, type), backend, options).includes("pack");
  });
  fc.assert(property, settings(25));
  expect(packed).toBeGreaterThan(2);
});

test.each([
  ["EncInt", { modulus: 65537 }],
  ["EncDouble", {}],
])("packing loops of %s keeps the values in a row of any length, whether or not it pays", (type, options) => {
  const property = fc.property(seeds, fc.constantFrom(2, 8, 32, 2048), (seed, capacity) => {
    const source = loopProgram(seed, type, type === "EncInt");
    const { compiled } = compile({ source, backend: "clear", options }, { runtime: "native" });
    const packed = pack(compiled, { capacity, foldsAll: false });
    fc.pre(packed !== undefined);
    expect(packed.circuit.rowLength).toBeLessThanOrEqual(capacity);
    expectPrints(clearPrints(packed.circuit, compiled), compiled, `in ${capacity} slots:\n${source}`);
  });
  fc.assert(property, settings(100));
});
