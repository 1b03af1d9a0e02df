import fc from "fast-check";
import { expect, test } from "vitest";
import { compiled, expectPlansToPrintAsCleartext, messagesOf, prints } from "./programs.ts";

const warningsOf = (text, options) => messagesOf(compiled(text, options), "warning");

test.each([
  ["EncUint<8> x = 200; print(x < 256); print(x / 300); print(x == 456); print(x > -1);", "1 | 0 | 0 | 1"],
  [
    "EncUint<8> x = 200; print(max(x, 300) + 1); print(min(-1, x)); print(x / -3); print(1000 / x > 4);",
    "301 | -1 | -66 | 1",
  ],
  [
    "EncUint<8> x = 200, y = x, z = x; int n = 300; x %= n; y /= n; z = min(z, n); print(x); print(y); print(z);",
    "200 | 0 | 200",
  ],
  ["EncInt<4> x = -8; print(x / 8); print(x % 8); print(-16 / (x + 7));", "-1 | 0 | 16"],
  ["EncUint<4> x = {3, 9}; for (int n = 8; n < 32; n += 16) print_batched(max(x, n), 3);", "8 9 8 | 24 24 24"],
  ["EncUint<4> x = 9; print(x < (EncUint<4>) 20);", "0"],
  ["EncUint<64> x = 5; print(x > -1); print(x % -3);", "1 | 2"],
  ["EncFixed<16, 4> x = 20000, y = 200; print(x * 0.03); y *= 1.05; print(y); print(y / 0.01);", "600 | 210 | 21000"],
  ["EncFixed<8, 8> x = 125; print(x / 1000); print(20000 / x); print(max(x, 500.5));", "0.125 | 160 | 500.5"],
  ["EncFixed<4, 2> x = 0.25; print(x < 0.3); print(x == 0.3); print(0.3 <= x); print(0.1 / x);", "1 | 0 | 0 | 0.25"],
])("%s", (text, expected) => {
  expect(prints(text)).toBe(expected);
  expect(warningsOf(text)).toEqual([]);
  expectPlansToPrintAsCleartext(text, {}, ["tfhe-boolean", "tfhe-shortint"]);
});

test("on BFV a bit is a ciphertext, and the answers are the same", () => {
  const text = "EncFixed<2, 2> x = {1.25, -2}; print_batched(x * 0.3, 2); print_batched(x < 100, 2); print(max(x, 7));";
  expect(prints(text)).toMatch(/^0.(25|5) -0.5 \| 1 1 \| 7$/);
  expectPlansToPrintAsCleartext(text, {}, ["seal-bfv"]);
});

test("a word size and a modulus keep their meaning", () => {
  const text = "EncInt x = 200; print(x < 257); print(x == 456);";
  expect(prints(`${text} print(x / 300);`, { wordSize: 8 })).toBe("0 | 1 | 4");
  expect(prints("EncInt x = 3; print(x == 20);", { modulus: 17 })).toBe("1");
});

test("an answer that the constant decides costs nothing", () => {
  const text = "EncInt<8> x = 5; print(x < 200); print(x != 456); print(x / 300); print(x % 300); print(min(x, 300));";
  expect(compiled(text, {}, "tfhe-boolean").counts.bootstraps).toBe(0);
});

const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};
const ON_INTEGERS = {
  ...COMPARISONS,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  min: (a, b) => [a, b][Number(b < a)],
  max: (a, b) => [a, b][Number(b > a)],
};

const written = (operator, a, b) => (/\w/.test(operator) ? `${operator}(${a}, ${b})` : `${a} ${operator} ${b}`);

/** Each operator comes twice: with the public operand on the right, and then on the left. */
function bothWays(operators, constant) {
  const calls = operators.flatMap((operator) => [written(operator, "x", constant), written(operator, constant, "x")]);
  return calls.map((call) => `print(${call});`).join("\n");
}

const planned = fc.constantFrom(["tfhe-boolean", 0], ["tfhe-boolean", 2], ["tfhe-shortint", 2]);

test("sized integers give the mathematical answer against any public integer", () => {
  const constants = fc.oneof(fc.bigInt(-300n, 300n), fc.bigInt(-(2n ** 40n), 2n ** 40n));
  const property = fc.property(
    fc.record({ width: fc.integer({ min: 2, max: 8 }), signed: fc.boolean(), isVariable: fc.boolean() }),
    fc.bigInt(0n, 255n),
    constants,
    planned,
    ({ width, signed, isVariable }, bits, c, [backend, opt]) => {
      const x = signed ? BigInt.asIntN(width, bits) : BigInt.asUintN(width, bits);
      // The least signed value over −1 overflows with operands that both fit, as it does in C.
      fc.pre(x !== 0n && c !== 0n && !(signed && x * c === 2n ** BigInt(width - 1) && (x === -1n || c === -1n)));
      const declared = `input int c = ${c}; Enc${signed ? "Int" : "Uint"}<${width}> x = ${x};`;
      const text = `${declared} ${bothWays(Object.keys(ON_INTEGERS), isVariable ? "c" : `(${c})`)}`;
      const truths = Object.values(ON_INTEGERS).flatMap((apply) => [apply(x, c), apply(c, x)].map(BigInt));
      const [result] = expectPlansToPrintAsCleartext(text, { opt }, [backend]);
      expect(result.expected.flat()).toEqual(truths);
      expect(messagesOf(result, "warning")).toEqual([]);
    },
  );
  fc.assert(property, { seed: 13, numRuns: 60 });
});

test("fixed-point results are within one unit in the last place of the true ratio", () => {
  const property = fc.property(
    fc.record({ whole: fc.integer({ min: 2, max: 12 }), fraction: fc.integer({ min: 1, max: 6 }) }),
    fc.bigInt(1n, 2n ** 18n),
    fc.record({ digits: fc.bigInt(-9999n, 9999n), places: fc.integer({ min: 0, max: 6 }) }),
    planned,
    ({ whole, fraction }, bits, { digits, places }, [backend, opt]) => {
      const [raw, unit, ten] = [BigInt.asIntN(whole + fraction, bits), 2n ** BigInt(fraction), 10n ** BigInt(places)];
      fc.pre(raw !== 0n && digits !== 0n);
      const declared = `double c = ${digits}e-${places}; EncFixed<${whole}, ${fraction}> x = ${raw}.0 / ${unit};`;
      const text = `${declared} ${bothWays(["*", "/", ...Object.keys(COMPARISONS)], "c")}`;
      const printed = expectPlansToPrintAsCleartext(text, { opt }, [backend])[0].expected.flat();
      // These are x·c, c·x, x/c and c/x as ratios, in units of the last place.
      const ratios = [
        [raw * digits, ten],
        [raw * digits, ten],
        [raw * ten, digits],
        [digits * unit * unit, ten * raw],
      ];
      const size = (value) => (value < 0n ? -value : value);
      ratios.forEach(([top, bottom], i) => {
        if (size(top) > size(bottom) * (2n ** BigInt(whole + fraction - 1) - 1n)) return;
        expect(size(BigInt(printed[i] * Number(unit)) * bottom - top)).toBeLessThan(size(bottom));
      });
      const [a, b] = [raw * ten, digits * unit];
      expect(printed.slice(4)).toEqual(Object.values(COMPARISONS).flatMap((is) => [is(a, b), is(b, a)].map(BigInt)));
    },
  );
  fc.assert(property, { seed: 13, numRuns: 80 });
});

test.each([
  ["EncFixed<8, 4> rate = 0.03;", {}, /0.03 is stored as 0, since EncFixed<8, 4> has steps of 0.0625/],
  ["input EncFixed<8, 4>[] v;", { inputs: "v\n1\n0.01" }, /0.01 is stored as 0/],
  ["EncFixed<8, 4> x = 1; print(x + 0.01);", {}, /0.01 is stored as 0/],
  ["EncFixed<8, 4> x = 1; print(x * 1e-9);", {}, /always becomes 0/],
  ["EncInt x = 256;", { wordSize: 8 }, /256 is stored as 0/],
  ["EncUint<64> x = 5; print(min(x, -1));", {}, /wraps in EncUint<64>/],
  ["EncUint<8> x = 129; rotate_left(x, 1); print(x);", {}, /rotation does nothing.*two shifts/],
  ["EncInt x = {5}; rotate_right(x, 1); print(x);", { wordSize: 8 }, /rotation does nothing/],
])("%s with %j gets a warning", (text, options, warning) => {
  expect(warningsOf(text, options)).toEqual([expect.stringMatching(warning)]);
});

test.each([
  "EncFixed<8, 4> x = 0, y = (EncFixed<8, 4>) 0.03;",
  "input EncFixed<2, 1>[] v = random(50);",
  "EncInt x = {5}; rotate_left(x, 1); print(x);",
  "EncInt sum, v = {1, 2}; for (int i = 0; i < 2; i++) { rotate_left(sum, 1); sum += v; } print(sum);",
])("%s gets none", (text) => expect(warningsOf(text)).toEqual([]));
