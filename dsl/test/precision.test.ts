import { describe, expect, test } from "vitest";
import { compileForExport, planHash, rightDigits, shownValues } from "#dsl";
import { compiled, messagesOf, planPrints, summaryOf } from "./programs.ts";

const onCkks = (text, options = {}) => compiled(text, options, "lattigo-ckks");

test("the cleartext run divides and exponentiates truly", () => {
  const { expected } = compiled("EncDouble a = 42000, b = 56000; print(a / b); print(exp(a / b)); print(sqrt(a));");
  expect(expected).toEqual([[0.75], [Math.exp(0.75)], [Math.sqrt(42000)]]);
});

test.each([
  ["a small product", "print(a * a * 1e-12);", 9e-12, 20],
  ["the largest slot of a list", "print_batched(list, 2);", 0.004, 20],
  ["a sum that cancels", "print(a * 100 - 299);", 300, 20],
  ["a mean that cancels", "print((a + b - 5.5) / 2);", 2.75, 20],
  ["a product of differences, by its own size", "print((a - b) * (a - 2.75));", 0.125, 20],
  ["a product of a sum that came to nothing", "print((a - 3) * b);", 7.5, 20],
  ["a quotient", "print(b / (a * 1000));", 2.5 / 3000, 12],
  ["a quotient by a constant", "print(b / 1000);", 0.0025, 20],
  ["a bounded function", "print(sigmoid(-5 * a));", 1, 12],
  ["a multiple of one", "print(sin(a) * b);", 2.5, 12],
  ["a function of a constant", "print(a * sqrt(4.0));", 6, 20],
  ["a zero", "EncDouble zero = 0; print(zero * a);", 1, 20],
  ["a recurrence, whose terms do not pile up", "for (int i = 0; i < 60; i++) a = 3 * a - 2 * a; print(a);", 9, 20],
])("the standard of %s", (_, text, magnitude, bits) => {
  const [standard] = compiled(`EncDouble a = 3, b = 2.5, list = {0.001, -0.004, 7}; ${text}`).standards;
  expect(standard.magnitude / magnitude).toBeCloseTo(1, 12);
  expect(standard.bits).toBe(bits);
});

describe("with declared ranges", () => {
  const X = "input EncDouble[] x in [0, 100] = {61, 74, 58, 90}, y in [-5, 5] = {1, 2, -3, 4};";
  const MEANS = "EncDouble m, k, s, t, p; for (int i = 0; i < 4; i++) { m += x[i] / 4; k += y[i] / 4; }";
  const sums = (body) => `${X} ${MEANS} for (int i = 0; i < 4; i++) { ${body} }`;
  const SPREADS = "s += (x[i] - m) * (x[i] - m); t += (y[i] - k) * (y[i] - k); p += (x[i] - m) * (y[i] - k);";

  test.each([
    ["a deviation", `${sums(SPREADS)} print(sqrt(s / 4));`, Math.sqrt(638.75 / 4)],
    ["a weighted one", `${sums("s += 0.25 * (x[i] - m) * (x[i] - m);")} print(sqrt(s));`, Math.sqrt(638.75 / 4)],
    ["one from the mean square", `${sums("s += x[i] * x[i];")} print(sqrt(s / 4 - m * m));`, Math.sqrt(638.75 / 4)],
    ["a correlation", `${sums(SPREADS)} print(p / sqrt(s * t));`, 112 / Math.sqrt(638.75 * 26)],
    ["one over two roots", `${sums(SPREADS)} print(p / (sqrt(s) * sqrt(t)));`, 112 / Math.sqrt(638.75 * 26)],
    [
      "a slope",
      `${sums("s += x[i] * x[i]; p += x[i] * y[i];")} print((p - 4 * m * k) / (s - 4 * m * m));`,
      112 / 638.75,
    ],
    ["a norm", `${X} print(y[2] / sqrt(y[2] * y[2] + y[3] * y[3]));`, -0.6],
  ])("%s is sized from the ranges alone", (_, text, truth) => {
    const result = onCkks(text);
    expect(messagesOf(result, "warning")).toEqual([]);
    expect(messagesOf(result, "note")).toEqual(expect.arrayContaining([expect.stringMatching(/can come near zero/)]));
    expect(result.parameters).toMatchObject({ sizedFromValues: false });
    expect(Math.abs(planPrints(result)[0][0] / truth - 1)).toBeLessThan(2 ** -12);
    expect(planHash(onCkks(text, { inputs: { x: [5, 30, 99, 41], y: [0, 1, 4, -2] } }).plan)).toBe(
      planHash(result.plan),
    );
  });

  test("a square is never negative, so a divisor above it keeps its distance from zero", () => {
    const { diagnostics, counts } = onCkks(
      "input EncDouble x in [-3, 3] = 2, m in [0, 1] = 1; print(1 / (1 + (x - m) * (x - m)));",
    );
    expect(diagnostics).toEqual([]);
    expect(counts.depth).toBeLessThanOrEqual(7);
  });

  test.each([
    [
      "input EncDouble x in [0, 1e6] = 1e-5;\nprint(1 / x);",
      1e5,
      /^2: This divisor comes to 0.00001.*keep it from zero/,
    ],
    [
      "input EncDouble x in [1e-40, 1e40] = 4;\nprint(sqrt(x));",
      2,
      /^2: Within the declared ranges this argument goes from 1e-40/,
    ],
    ["input EncDouble x in [-1, 1] = 1e-6;\nprint(x * x);", 1e-12, /^2: This print, about 1e-12, is too small.*Narrow/],
    [
      "input EncDouble a in [0, 9] = 7, b in [0, 9] = 5;\nprint(1 / (a - b));",
      0.5,
      /^2: .*one side of zero.*from -9 to 9/,
    ],
  ])("%s falls back on its values, and says so at the line", (text, truth, message) => {
    const result = onCkks(text);
    expect(messagesOf(result, "warning")).toEqual([expect.stringMatching(message)]);
    expect(result.parameters.sizedFromValues).toBe(true);
    expect(Math.abs(planPrints(result)[0][0] / truth - 1)).toBeLessThan(2 ** -12);
  });

  test("accuracy below 1 is not worth a doubling of the ring, and a value that needs it still gets it", () => {
    const product = (a) =>
      compiled(
        `input EncDouble a in [0, 31] = random(256), b in [0, 1] = ${a}; print_batched(a * b, 256);`,
        {},
        "seal-ckks",
      );
    expect(product(1)).toMatchObject({ diagnostics: [], parameters: { ringDegree: 4096, sizedFromValues: false } });
    const small = product(0.002);
    expect([small.parameters.sizedFromValues, small.shortfalls.size]).toEqual([true, 0]);
  });

  test("an export never falls back on the values", () => {
    const exported = (text) => compileForExport({ source: `int main() { ${text} }`, backend: "seal-ckks" }).summary;
    expect(exported("input EncDouble x in [1e-40, 1e40] = 4; print(sqrt(x));").status).toBe("unsupported");
    expect(messagesOf(exported("input EncDouble x in [-1, 1] = 1e-6; print(x * x);"), "warning")).toEqual([
      expect.stringMatching(/Narrow the ranges/),
    ]);
  });
});

describe("a precision that cannot be met", () => {
  const CANCELS = "EncDouble a = 1000000.001, b = 1000000;\nprint((a - b) * a);\nprint(a);";

  test("is told at its line, with a setting that is then met", () => {
    const result = onCkks(CANCELS);
    const [warning, ...others] = messagesOf(result, "warning");
    const [, bits] = /^2: .* can promise only (\d+) correct bits.* `--param precision=\1`/.exec(warning);
    expect([others, [...result.shortfalls]]).toEqual([[], [[0, Number(bits)]]]);
    expect(onCkks(CANCELS, { params: { precision: Number(bits) } }).diagnostics).toEqual([]);
  });

  test("is refused where no digit would be right", () => {
    const chaos = "EncDouble a = 1e13 + 2, b = 1e13;\nprint(exp((a - b) * 100));";
    expect(messagesOf(summaryOf(chaos, {}, "seal-ckks"))).toEqual([expect.stringMatching(/^2: .*can promise only 0/)]);
  });

  test("is told for a pinned scale", () => {
    const result = onCkks("EncDouble a = 3, b = 7;\nprint(a / b);", { params: { scale: 24 } });
    expect(messagesOf(result, "warning")).toEqual([
      expect.stringMatching(/^2: The pinned parameters give about \d correct/),
    ]);
  });
});

describe("the digits shown", () => {
  test.each([
    [0.7499871, 0.75, 1.3e-5, "0.75"],
    [24.69174, 24.691358, 3.9e-4, "24.69"],
    [0.97796, 0.977959221, 8e-7, "0.97796"],
    [123470, 123456, 14, "1.235e+5"],
    [1.0000004e-16, 1e-16, 4e-23, "1e-16"],
    [0.12504, 0.12496, 8e-5, "0.125"],
    [0.1251, 0.1249, 2e-4, "0.125"],
    [0.12551, 0.12549, 2e-5, "0.1255"],
    [0.30004, 0.300012, 2.8e-5, "0.3000"],
    [-3e-9, 0, 3e-9, "0"],
    [3e-5, 1e-7, 3e-5, "0.0000"],
    [9.99996, 10.00001, 5e-5, "10.0000"],
    [5, 5, 0, "5"],
  ])("%d, for %d within %d, is %s", (value, truth, error, text) => {
    expect(rightDigits(value, truth, error)).toBe(text);
  });

  test("a report from before the true functions were the judge counts its polynomials' error too", () => {
    const output = {
      values: [0.8551234],
      expected: [0.8551233],
      matches: true,
      correctBits: 23,
      approximationError: 0.105,
    };
    expect(shownValues(output)).toEqual(["1"]);
  });

  test("a cleartext real leaves out the rounding of doubles", () => {
    const variance = 2.04e-6 - 0.0014 * 0.0014;
    expect(shownValues({ values: [variance], expected: [variance], magnitude: 2.04e-6, matches: true })).toEqual([
      "8e-8",
    ]);
  });
});

test.each([
  ["EncFixed<4, 8> a = 0.03;\nEncFixed<4, 2> b = a;\nprint(b + 1);", 1],
  ["EncFixed<4, 4> a = 0.125;\nEncFixed<4, 4> b = a * a;\nprint(b);", 1],
  ["EncFixed<8, 4> a = 0.125, b = 100;\nprint(a / b);", 1],
  ["EncFixed<4, 8> a = 0.03;\nprint((EncFixed<4, 2>) a);", 0],
  ["EncFixed<4, 4> a = 0, b = 2;\nprint(a * b);", 0],
])("an encrypted value that becomes zero in %j gets %d warning", (text, count) => {
  expect(messagesOf(summaryOf(text), "warning")).toEqual(
    new Array(count).fill(expect.stringMatching(/^2: .*stored as 0/)),
  );
});
