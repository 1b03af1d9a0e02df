import { describe, expect, test } from "vitest";
import { planHash } from "#dsl";
import { compiled, messagesOf, planPrints, summaryOf } from "./programs.ts";

const sigmoid = (x) => 1 / (1 + Math.exp(-x));
const evenly = (from, to, count) => Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));
const byDecades = (from, to, count) => evenly(0, 1, count).map((share) => from * (to / from) ** share);
const onCkks = (text, options = {}) => compiled(text, options, "lattigo-ckks");

/** One plan for the declared range, tried on other values than it was compiled with. */
function overRange(call, from, to, points, params = {}) {
  const result = onCkks(`input EncDouble x in [${from}, ${to}] = ${to}; print(${call});`, { params });
  expect(messagesOf(result, "warning")).toEqual([]);
  expect(result.parameters.sizedFromValues).toBe(false);
  return { ...result, values: points.map((x) => planPrints({ ...result, circuit: { inputs: [x] } })[0][0]) };
}

describe("over a declared range", () => {
  test.each([
    ["1 / x", 1e-3, 1e3, (x) => 1 / x],
    ["reciprocal(x)", -1e9, -1e3, (x) => 1 / x],
    ["7 / x", 0.5, 6, (x) => 7 / x],
    ["sqrt(x)", 1e-9, 1e-3, Math.sqrt],
    ["sqrt(x)", 0.5, 9, Math.sqrt],
    ["3 / sqrt(x)", 1, 1e6, (x) => 3 / Math.sqrt(x)],
    ["x / (2 * sqrt(x) * sqrt(x + x))", 1, 100, () => 2 ** -1.5],
  ])("%s is within 2^-12 of its value from %d to %d", (call, from, to, truth) => {
    const points = byDecades(from, to, 200).map((x) => Math.min(Math.max(x, from), to));
    for (const [i, value] of overRange(call, from, to, points).values.entries())
      expect(Math.abs(value / truth(points[i]) - 1)).toBeLessThan(2 ** -12);
  });

  test.each([
    [-10, 10],
    [-0.001, 0.001],
    [-60, -45],
    [100, 110],
  ])("exp is within 2^-12 of its value from %d to %d", (from, to) => {
    const points = evenly(from, to, 200);
    for (const [i, value] of overRange("exp(x)", from, to, points).values.entries())
      expect(Math.abs(value / Math.exp(points[i]) - 1)).toBeLessThan(2 ** -12);
  });

  test.each([
    ["sigmoid(x)", -7, 7, sigmoid],
    ["sigmoid(x)", -500, 500, sigmoid],
    ["sigmoid(x)", -20, 10000, sigmoid],
    ["sin(x)", -3.2, 3.2, Math.sin],
    ["cos(x)", 0, 1000, Math.cos],
    ["sin(exp(x))", -1, 3, (x) => Math.sin(Math.exp(x))],
  ])("%s is within 2^-12 from %d to %d", (call, from, to, truth) => {
    const points = [...evenly(from, to, 300), ...evenly(Math.max(from, -12), Math.min(to, 12), 100)];
    for (const [i, value] of overRange(call, from, to, points).values.entries())
      expect(Math.abs(value - truth(points[i]))).toBeLessThan(2 ** -12);
  });

  test("the error follows the bits asked for, and the depth their logarithm", () => {
    const points = evenly(-8, 8, 100);
    for (const [bits, depth] of [
      [4, 4],
      [12, 5],
      [24, 6],
    ]) {
      for (const params of [{ approximation: bits }, { precision: bits }]) {
        const { values, counts } = overRange("sigmoid(x)", -8, 8, points, params);
        for (const [i, value] of values.entries())
          expect(Math.abs(value - sigmoid(points[i]))).toBeLessThan(2 ** -bits);
        expect(counts.depth).toBeLessThanOrEqual(depth);
      }
    }
  });

  test("a quotient over six decades takes 14 levels, and dividing by a root takes no reciprocal", () => {
    const depth = (call) => overRange(call, 1, 1e6, []).counts.depth;
    expect(depth("x / (x + 0.5)")).toBeLessThanOrEqual(14);
    expect(depth("1 / sqrt(x)")).toBeLessThanOrEqual(depth("sqrt(x)") + 1);
  });

  test("the plan is the same for any value in it", () => {
    for (const [call, values] of [
      ["sigmoid(x) * x", [0.1, -6]],
      ["exp(x) / (x + 7)", [-6, 0, 5.5]],
      ["sqrt(x * x + 0.01)", [0, 6]],
    ]) {
      const plans = values.map((x) => onCkks(`input EncDouble x in [-6, 6]; print(${call});`, { inputs: { x } }));
      expect(new Set(plans.map(({ plan }) => planHash(plan))).size).toBe(1);
      expect(plans[0].parameters.sizedFromValues).toBe(false);
    }
  });
});

test("one value does not narrow the polynomial to its own answer", () => {
  const params = { scale: 40, modulusChain: [60, 40, 40, 40, 40, 60] };
  const hash = (x) => planHash(compiled(`EncDouble x = ${x}; print(exp(x));`, { params }, "seal-ckks").plan);
  expect(hash(0.3)).toBe(hash(0.7));
});

test.each([
  ["EncDouble x = {0, 1000, 0.25}; print_batched(sqrt(x), 4);", [[0, Math.sqrt(1000), 0.5, 0]]],
  ["EncDouble x = {1, 2, 4}; print_batched(6 / (x + 2), 4);", [[2, 1.5, 1, 3]]],
  ["EncDouble[] x = {-4, 0.002, 5e8}; for (int i = 0; i < 3; i++) print(1 / x[i]);", [[-0.25], [500], [2e-9]]],
  ["EncDouble x = 2; for (int i = 0; i < 3; i++) x = (x + 10 / x) / 2; print(x);", [[3.162319422150883]]],
  ["EncDouble f(EncDouble x) { return sqrt(x) / x; } int main() { EncDouble y = 3; print(y * f(4)); }", [[1.5]]],
  ["EncDouble x = 1e-5; print((exp(x) - 1) / x);", [[Math.expm1(1e-5) / 1e-5]]],
  ["EncDouble x = 9, y = 4; print(sqrt(x) / sqrt(y)); print(sqrt(y));", [[1.5], [2]]],
])("%s is right at every level of optimisation", (text, truths) => {
  for (const opt of [0, 1, 2]) {
    const result = onCkks(text, { opt });
    expect(result.diagnostics).toEqual([]);
    for (const [print, values] of planPrints(result).entries()) {
      const largest = Math.max(...truths[print].map(Math.abs));
      for (const [slot, value] of values.entries())
        expect(Math.abs(value - truths[print][slot])).toBeLessThan(largest * 2 ** -12);
    }
  }
});

test("the quotients of many rows share one ciphertext", () => {
  const rows = (from, to) => `{${evenly(from, to, 200)}}`;
  const text = `EncDouble[] a = ${rows(50, 120)}, b = ${rows(1.5, 2)}; for (int i = 0; i < 200; i++) print(a[i] / b[i]);`;
  expect(onCkks(text).counts.multiplications).toBeLessThan(12);
});

describe("on fixed-point numbers", () => {
  test.each([
    ["sigmoid(x)", sigmoid, [-31, -1.5, 0, 0.75, 31]],
    ["exp(x)", Math.exp, [-30, -2, 0, 3.25]],
    ["sin(x)", Math.sin, [-1.5, 0, 0.75]],
  ])("%s is the true value rounded down, and the gates are within a unit of that", (call, truth, points) => {
    const result = compiled(
      `EncFixed<6, 4> x = {${points}}; print_batched(${call}, ${points.length});`,
      {},
      "tfhe-boolean",
    );
    expect(result.expected).toEqual([points.map((x) => Math.floor(16 * truth(x)) / 16)]);
    for (const [slot, value] of planPrints(result)[0].entries())
      expect(Math.abs(value - truth(points[slot]))).toBeLessThanOrEqual(1 / 16);
    expect(planPrints(result)[0][points.indexOf(0)]).toBe(truth(0));
  });

  test("a decision on a function's value is the true one", () => {
    // The sine of 0.84375 is 0.74714, just below 0.75.
    const result = compiled("EncFixed<3, 5> x = 0.84375; print(sin(x) < 0.75);", {}, "tfhe-boolean");
    expect([result.expected, planPrints(result)]).toEqual([[[1n]], [[1n]]]);
  });
});

test.each([
  ["EncDouble x = -1; print(sqrt(x));", /not negative, and here it goes from -1/],
  ["EncDouble x = 0, y = 1; print(y / x);", /divides by zero/],
  ["EncDouble x = 1; print(x / 0);", /divides by zero/],
  ["EncDouble x = {1, 0}; print(1 / x);", /one side of zero, and here it goes from 0 to 1/],
  ["input EncDouble x in [-1, 1] = 0.5; print(1 / x);", /one side of zero, and here it goes from -1 to 1/],
  ["EncDouble x = 800; print(exp(x));", /overflows a double/],
  ["EncDouble x = 0; print(log(x));", /logarithm needs a positive number/],
])("%s is invalid", (text, message) => {
  expect(messagesOf(summaryOf(text))).toEqual([expect.stringMatching(message)]);
});
