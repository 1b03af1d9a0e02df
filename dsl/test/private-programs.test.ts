import { describe, expect, test } from "vitest";
import { backendOf, compile, planHash, SeededRandom } from "#dsl";
import { EXAMPLES, randomProgram } from "#workloads";
import { hullOf } from "../common/meaning.ts";
import { loopProgram, sizedProgram } from "./generated.ts";
import { expectNoPartialResults, expectPrintsAtLastLevel, expectRightAnswers } from "./private.ts";
import { compiled, planPrints } from "./programs.ts";

const PRIVATE = { isPrivate: true };
const SEEDS = Array.from({ length: 6 }, (_, seed) => seed);

function expectSound(result) {
  expectRightAnswers(result);
  if (result.backend.family !== "levelled") return;
  expectPrintsAtLastLevel(result.plan);
  expectNoPartialResults(result);
}

/** Some variables become secrets of the same shape, and the others stay public. Prints show only some first slots. */
function partlySecret(source, random) {
  const type = source.includes("EncDouble") ? "EncDouble" : "EncInt";
  return source
    .replace(/^ {2}([a-d]) = (\{.*\}|-?[\d.]+);$/gm, (line, name, values, at) => {
      if (random.oneIn(2)) return line;
      const numbers = values.match(/-?[\d.]+/g).map((text) => (type === "EncInt" ? BigInt(text) : Number(text)));
      const [least, most] = hullOf(numbers);
      return `  input ${type} s${at} in [${least}, ${most}] = ${values}; ${name} = s${at};`;
    })
    .replace(
      /print_batched\((\w), (\d+)\)/g,
      (_, name, count) => `print_batched(${name}, ${random.between(1, +count)})`,
    );
}

describe.each([
  ["exact", ["seal-bfv", "openfhe-bgv"]],
  ["residue", ["seal-bgv", "openfhe-bfv"]],
  ["word", ["lattigo-bfv", "tfhe-shortint", "tfhe-boolean"]],
  ["real", ["lattigo-ckks", "seal-ckks"]],
])("random programs on %s values", (meaning, backends) => {
  test.each(SEEDS)("print what they should with public lists, and nothing else, for seed %i", (seed) => {
    const [{ source, options, expected }, random] = [randomProgram(meaning, seed), new SeededRandom(seed)];
    const settings = { ...options, opt: seed % 3 };
    const backend = backendOf(backends[seed % backends.length]);
    const suits = (text) =>
      compile({ source: text, backend: backend.id, options: settings }, { runtime: "native", suggests: false })
        .compiled;
    if (!suits(source)) return expect(backend.family).toBe("levelled");
    const near = expected.map((values) => values.map((x) => (typeof x === "number" ? expect.closeTo(x, 5) : x)));
    expect(planPrints(compiled(source, settings, backend.id, PRIVATE))).toEqual(near);
    const mixed = partlySecret(source, random);
    if (suits(mixed)) expectSound(compiled(mixed, settings, backend.id, PRIVATE));
  });
});

test.each(SEEDS)("generated programs are sound in private, for seed %i", (seed) => {
  expectSound(compiled(loopProgram(seed, "EncDouble"), {}, "openfhe-ckks", PRIVATE));
  expectSound(compiled(loopProgram(seed, "EncInt", true), {}, "seal-bgv", PRIVATE));
  expectSound(compiled(sizedProgram(seed), {}, "tfhe-boolean", PRIVATE));
});

test.each(EXAMPLES)("the example $title compiles privately, or asks for a range", ({ source, backend, options }) => {
  const { summary, compiled } = compile({ source, backend, options }, { runtime: "native", ...PRIVATE });
  if (compiled) expectSound(compiled);
  else expect(summary.diagnostics[0].message).toContain("Declare its range");
});

test.each([
  ["seal-bfv", "input EncInt x in [0, 9] = {1, 2, 3}; EncInt w = {4, 5, 6}; print(sum_slots(x * w, 3)); print(x + w);"],
  ["seal-bgv", "EncInt w = {4, 5, 6}; rotate_right(w, 1); print_batched(w * w + 1, 5); print(sum_slots(w, 3));"],
  ["seal-bfv", "input EncUint<3> x = {1, 2, 3}; EncUint<3> w = {7, 2, 0}; print_batched(max(x, w), 2); print(w);"],
  [
    "seal-ckks",
    "input EncDouble x in [1, 2] = {1, 2}; EncDouble w = {3, 8}; print_batched(x / (w + 1) + sqrt(w + 1), 2);",
  ],
  ["tfhe-boolean", "input EncFixed<4, 3> x = 1; EncFixed<4, 3> w = {0.5, 2.25}; print_batched(x + sqrt(w), 2);"],
])("on %s a public list is the evaluator's in %s", (backend, source) => {
  const result = compiled(source, {}, backend, PRIVATE);
  expectSound(result);
  expect(result.written.inputs.flat()).toHaveLength(result.secrets[0] ? (result.secrets[0].shape[0] ?? 1) : 0);
});

test.each([
  "if (a[i] > 1) t += a[i]; else if (a[i] == 0) t -= 2;",
  "if (a[i] > 0) if (a[i] < 3) t++;",
  "u[a[i]] += i; u[a[i]]--; t = u[1] - u[2] + u[a[0]];",
  "t = max(t, a[i]);",
  "if (a[i] - 2 <= t) t = a[i] - 2;",
  "t = min(max(t, a[i]), a[(i + 1) % 5] + 1);",
])("a chain of `%s` keeps its value", (step) => {
  const source = `input EncInt[] a in [0, 3] = random(5); EncInt t; EncInt[] u = new EncInt[4];
    for (int i = 0; i < 5; i++) { ${step} } print(t);`;
  const result = compiled(source, {}, "seal-bfv", PRIVATE);
  const random = new SeededRandom(1);
  for (let trial = 0; trial < 8; trial++) {
    const a = Array.from({ length: 5 }, () => random.between(0, 3));
    const { expected } = compiled(source, { inputs: { a } });
    const { packedFrom, rowLength } = result.circuit;
    const row = (sources) =>
      Array.from({ length: rowLength }, (_, slot) => BigInt(a[sources[slot % sources.length]] ?? 0));
    const inputs = packedFrom?.map(row) ?? a.map(BigInt);
    expect(planPrints({ plan: result.plan, circuit: { inputs } })).toEqual(expected);
  }
});

test.each([
  ["seal-bfv", "EncInt", "print(x[0] * x[1] < 20 ? x[2] : 7);"],
  ["tfhe-shortint", "EncInt", "print(x[0] * x[1] / x[2]);"],
  ["lattigo-ckks", "EncDouble", "print(sigmoid(x[0] - x[1]) / x[2]);"],
])("on %s two sets of secrets give one plan", (backend, type, statement) => {
  const [first, second] = [
    [1, 1, 1],
    [9, 4, 7],
  ].map((x) => compiled(`input ${type}[] x in [1, 9]; ${statement}`, { inputs: { x } }, backend, PRIVATE).plan);
  expect(planHash(first)).toBe(planHash(second));
  expect([first.header, first.outputs]).toEqual([second.header, second.outputs]);
});
