import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, interpretPlan, planHash, printedValues } from "#dsl";
import { MEANINGS, randomProgram } from "#workloads";

const seeds = fc.integer({ min: 0, max: 2 ** 30 });
const settings = (numRuns) => ({ seed: 20261225, numRuns, endOnFailure: true });

function compiled({ source, options }, backend, more = {}) {
  const { summary, compiled } = compile({ source, backend, options: { ...options, ...more } }, { runtime: "native" });
  expect(summary.status, `${source}\n${JSON.stringify(summary.diagnostics)}`).toBe("ok");
  return compiled;
}

function expectSame(printed, { expected, source }) {
  if (typeof expected[0][0] === "bigint") return expect(printed, source).toEqual(expected);
  const closeTo = (value) => expect.closeTo(value, 8 - Math.log10(Math.max(1, ...expected.flat().map(Math.abs))));
  expect(printed, source).toEqual(expected.map((values) => values.map(closeTo)));
}

test.each(MEANINGS)("the circuit of a random %s program prints what its source means", (meaning) => {
  const property = fc.property(seeds, (seed) => {
    const program = randomProgram(meaning, seed);
    expectSame(compiled(program, "clear").expected, program);
  });
  fc.assert(property, settings(200));
});

test.each([
  ["exact", "seal-bfv"],
  ["exact", "lattigo-bgv"],
  ["exact", "tfhe-boolean"],
  ["exact", "tfhe-shortint"],
  ["residue", "openfhe-bfv"],
  ["residue", "seal-bgv"],
  ["word", "seal-bfv"],
  ["word", "lattigo-bgv"],
  ["word", "openfhe-cggi"],
  ["word", "tfhe-shortint"],
  ["real", "seal-ckks"],
])("the plan of a random %s program on %s prints what its source means", (meaning, backend) => {
  const property = fc.property(seeds, fc.constantFrom(0, 1, 2), (seed, opt) => {
    const program = randomProgram(meaning, seed);
    // A few are deeper than any secure ring that has slots at their modulus.
    const { summary } = compile(
      { source: program.source, backend, options: { ...program.options, opt } },
      { runtime: "native" },
    );
    fc.pre(!summary.diagnostics.some(({ message }) => message.includes("needs depth")));
    const { plan, circuit } = compiled(program, backend, { opt });
    const values = interpretPlan(plan, circuit.inputs);
    expectSame(
      plan.outputs.map((output) => printedValues(plan, output, (wire) => values[wire])),
      program,
    );
  });
  fc.assert(property, { ...settings(40), maxSkipsPerRun: 1 });
});

test.each([
  ["word", "tfhe-boolean"],
  ["word", "tfhe-shortint"],
  ["word", "seal-bfv"],
  ["residue", "seal-bgv"],
])("other input values leave the plan of a %s program on %s alone", (meaning, backend) => {
  const property = fc.property(seeds, (seed) => {
    const [first, second] = [1, 2].map((inputSeed) => randomProgram(meaning, seed, seed + inputSeed));
    fc.pre(first.source !== second.source);
    expect(planHash(compiled(second, backend).plan)).toBe(planHash(compiled(first, backend).plan));
  });
  fc.assert(property, settings(30));
});
