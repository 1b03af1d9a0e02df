import { expect, test } from "vitest";
import { planHash } from "#dsl";
import { compiled, expectPlansToPrintAsCleartext, messagesOf, summaryOf } from "./programs.ts";

const CASES = [
  ["sigmoid(x)", (x) => 1 / (1 + Math.exp(-x)), -7, 7],
  ["exp(x)", Math.exp, -6, 2],
  ["sin(x)", Math.sin, -3.2, 3.2],
  ["cos(x)", Math.cos, 0, 10],
  ["sqrt(x)", Math.sqrt, 0.5, 9],
  ["1 / x", (x) => 1 / x, 0.5, 6],
  ["reciprocal(x)", (x) => 1 / x, -6, -0.5],
  ["sin(exp(x))", (x) => Math.sin(Math.exp(x)), -1, 1],
];

test.each(CASES.flatMap((row) => ["EncDouble", "EncFixed<6, 12>"].map((type) => [type, ...row])))(
  "%s: %s",
  (type, call, truth, from, to) => {
    const text = `for (int i = 0; i <= 40; i++) { ${type} x = ${from} + i * ${(to - from) / 40}; print(${call}); }`;
    const { expected, ideal, diagnostics } = compiled(text);
    const values = Array.from({ length: 41 }, (_, i) => truth(from + (i * (to - from)) / 40));
    const size = Math.max(1, ...values.map(Math.abs));
    expect(diagnostics).toEqual([]);
    for (const [i, value] of values.entries()) {
      expect(Math.abs(expected[i][0] - value)).toBeLessThan(size * 2 ** -9);
      if (type === "EncDouble") expect(ideal[i][0]).toBeCloseTo(value, 12);
    }
  },
);

test("the error follows the bits asked for, and the depth its logarithm", () => {
  const at = (approximation) =>
    compiled("EncDouble x = {-8, 2.5, 8}; print_batched(sigmoid(x), 3);", { params: { approximation } }, "seal-ckks");
  for (const bits of [4, 12, 24]) {
    const { expected, ideal } = at(bits);
    expect(Math.max(...expected[0].map((value, slot) => Math.abs(value - ideal[0][slot])))).toBeLessThan(2 ** -bits);
  }
  expect(at(12).counts.depth).toBeLessThanOrEqual(5);
  expect(at(24).counts.depth).toBeLessThanOrEqual(6);
});

test("a fixed-point polynomial has the same value in gates", () => {
  expectPlansToPrintAsCleartext("EncFixed<3, 5> x = {-1.5, 0.7}; print_batched(sin(x), 2);", {}, ["tfhe-boolean"]);
});

test("the polynomial covers the declared range, so the plan is the same for any value in it", () => {
  const plan = (x) => compiled("input EncDouble x in [-6, 6]; print(sigmoid(x) * x);", { inputs: { x } }, "seal-ckks");
  expect(planHash(plan(0.1).plan)).toBe(planHash(plan(-6).plan));
  expect(plan(0.1).parameters.sizedFromValues).toBe(false);
});

test("one value does not narrow the polynomial to its own answer", () => {
  const hash = (x) =>
    planHash(
      compiled(
        `EncDouble x = ${x}; print(exp(x));`,
        { params: { scale: 40, modulusChain: [60, 40, 40, 40, 40, 60] } },
        "seal-ckks",
      ).plan,
    );
  expect(hash(0.3)).toBe(hash(0.7));
});

test("a range that no polynomial covers well gets a warning", () => {
  const result = compiled("EncDouble x = {0, 1000}; print_batched(sqrt(x), 2);");
  expect(messagesOf(result, "warning")).toEqual([
    expect.stringMatching(/From 0 to 1024, the longest polynomial for `sqrt`/),
  ]);
});

test.each([
  ["EncDouble x = -1; print(sqrt(x));", /not negative, and here it goes from -1/],
  ["EncDouble x = {1, 2}; print(1 / x);", /one side of zero.*slots past the list/],
  ["input EncDouble x in [-1, 1] = 0.5; print(1 / x);", /one side of zero, and here it goes from -1 to 1/],
  ["EncDouble x = 1; print(max(x, 0));", /Use EncFixed/],
])("%s is invalid", (text, message) => {
  expect(messagesOf(summaryOf(text))).toEqual([expect.stringMatching(message)]);
});
