import { expect, test } from "vitest";
import { compiled, expectPlansToPrintAsCleartext, messagesOf, prints, summaryOf } from "./programs.ts";

test.each([
  [
    "EncInt<4> a = 7; print(a + 1); print(-a >> 1); print(-a >>> 1); print(-a / 2); print(-a % 2);",
    "-8 | -4 | 4 | -3 | -1",
  ],
  ["EncUint<4> a = 12; print(a >> 1); print(a + 5); print(a / 0); print(a % 0); print(~a);", "6 | 1 | 15 | 12 | 3"],
  ["EncUint<4> a = 15; EncInt<8> b = -1; print(a + b); print(a > b);", "14 | 1"],
  ["EncUint<4> a = 1; EncInt<4> b = -1; print(a > b); print(b + a + b);", "0 | 15"],
  ["EncUint<4> a = 15; EncInt n = 100; print(a + n); print((EncInt<4>) a); print((EncUint<3>) n);", "115 | -1 | 4"],
  [
    "EncUint<2> a = 2; EncBool t = a, f = !a; print(t + t + f); print(t ^ t); print(~f); print(t ? 5 : 9); print(a && t || f);",
    "2 | 0 | 1 | 5 | 1",
  ],
  [
    "EncFixed<4, 2> x = 1.3, y = -1.3; print(x); print(y); print(x * y); print(y / 1.25); print(x / y); print(x < y);",
    "1.25 | -1.5 | -2 | -1.25 | -1 | 0",
  ],
  [
    "EncFixed<4, 2> x = -1.25; print((EncInt<4>) x); print((EncFixed<2, 1>) x); print(abs(x)); print(x >> 1); print(x * 2);",
    "-2 | -1.5 | 1.25 | -0.75 | -2.5",
  ],
  ["EncFixed<2, 6> x = 0.5; EncFixed<8, 1> y = 100.5; EncUint<8> n = 200; print(x * y); print(n * x);", "50.25 | 100"],
  ["EncFixed<6, 8> x = {2, 25, 0.25, -1}; print_batched(sqrt(x), 4); print(reciprocal(x));", "1.4140625 5 0.5 0 | 0.5"],
  ["EncUint<64> a = 18446744073709551615; print(a); print(a * a);", "18446744073709551615 | 1"],
  ["const int W = 3; EncUint<W + 1>[] v = new EncUint<2 * W - 2>[1]; print(v[0] - 1);", "15"],
  ["EncUint<8> x = {1, 2, 3, 4}; print_batched(sum_slots(x, 3), 2); print(sum_slots(x + 1, 6));", "6 6 | 16"],
])("%s", (text, expected) => {
  expect(prints(text)).toBe(expected);
  expectPlansToPrintAsCleartext(text, {}, ["tfhe-boolean", "tfhe-shortint"]);
});

const TYPES = ["EncBool", "EncUint<3>", "EncInt<3>", "EncInt<5>", "EncFixed<2, 1>", "EncFixed<1, 3>", "EncInt"];

test.each(TYPES.flatMap((left) => TYPES.map((right) => [left, right])))(
  "gates agree with cleartext on every operator of %s and %s",
  (left, right) => {
    const operators = `+ - * / < >= == && ${`${left}${right}`.includes("Fixed") ? "" : "% & | ^"}`.trim().split(" ");
    const value = (type, name) => `${type} ${name} = (${type}) (${name}0${type.includes("Fixed") ? " * 0.375" : ""});`;
    const body = `${value(left, "a")} ${value(right, "b")} print((${right}) a); print(min(a, b)); ${operators.map((operator) => `print(a ${operator} b);`).join(" ")}`;
    const text = `for (int a0 = -4; a0 < 4; a0++) for (int b0 = -4; b0 < 4; b0++) { ${body} }`;
    for (const options of [{}, { wordSize: 4 }]) expectPlansToPrintAsCleartext(text, options, ["tfhe-boolean"]);
  },
);

test("a fixed-point square root is the exact one, rounded down", () => {
  const roots = compiled(
    "for (int i = 0; i < 128; i++) { EncFixed<4, 4> x = i / 16.0; print(sqrt(x)); } EncFixed<1, 4> y = 0.9375; print(sqrt(y));",
  ).expected;
  expect(roots.flat()).toEqual([...Array.from({ length: 128 }, (_, i) => Math.floor(Math.sqrt(16 * i)) / 16), 0.9375]);
});

test("a program of sized types has one plan, whatever its values", () => {
  const { parameters, counts } = compiled("EncUint<8> a = 1; EncBool b = true; print(a + b);", {}, "tfhe-boolean");
  expect(parameters).toMatchObject({ wordSize: 8, sizedFromValues: false });
  expect(counts.inputs).toBe(9);
});

test("what wraps unasked gets a warning, and a cast does not", () => {
  const result = compiled(
    "EncUint<4> a = 20;\nEncFixed<3, 2> x = 3; print(x * x);\nEncUint<2> b = a;\nprint((EncUint<2>) a);",
  );
  expect(messagesOf(result, "warning")).toEqual([
    expect.stringMatching(/^1: 20 does not fit EncUint<4>, and becomes 4/),
    expect.stringMatching(/^2: .*wraps in EncFixed<3, 2>: 9 becomes 1/),
    expect.stringMatching(/^3: .*4 becomes 0/),
  ]);
});

test.each([
  ["EncUint x;", {}, /Write `EncUint<W>`/],
  ["EncInt<257> x;", {}, /from 1 to 256/],
  ["EncFixed<30, 30> x;", {}, /at most 53 together/],
  ["int w = 4; EncInt<w> x;", {}, /made of `const int`s/],
  ["EncBool x;", { modulus: 17 }, /cannot share a program with a modulus/],
  ["EncFixed<4, 4> x; EncDouble y;", {}, /EncFixed<4, 4> and EncDouble need different schemes/],
  ["EncFixed<4, 4> x; EncInt<8> n = x;", {}, /lose its fraction.*\(EncInt<8>\)/],
  ["EncFixed<4, 4> x; print(x & x);", {}, /applies to integers/],
  ["EncInt<4> x; print((int) x);", {}, /secret key/],
  ["EncInt<4> x; print(sin(x));", {}, /Cast it to EncFixed/],
])("%s with %j is invalid", (text, options, message) => {
  expect(messagesOf(summaryOf(text, options))).toEqual([expect.stringMatching(message)]);
});

test.each([
  ["EncInt", {}, ["seal-bfv", "tfhe-boolean"]],
  ["EncInt", { wordSize: 5 }, ["seal-bgv", "tfhe-shortint"]],
  ["EncInt", { modulus: 65537 }, ["lattigo-bgv"]],
  ["EncDouble", {}, ["seal-ckks"]],
])("sum_slots on %s with %j", (type, options, backends) => {
  const text = `${type} x = {1, 2, 3}, y = 2; print_batched(sum_slots(x, 3), 9); print(sum_slots(x, 2)); print(sum_slots(x + 1, 5)); print(sum_slots(y, 7));
    print(sum_slots(x * 2 + 1, 3)); print_batched(sum_slots(x, 1) + x, 4);`;
  expect(prints(text, options)).toBe("6 6 6 6 6 6 6 6 6 | 3 | 11 | 14 | 15 | 2 3 4 1");
  expectPlansToPrintAsCleartext(text, options, backends);
});

test("a sum of slots that are padded with zeros needs no mask, and one rotation for each doubling", () => {
  const { counts } = compiled("EncDouble x = {1, 2, 3, 4, 5}; print(sum_slots(x * x, 5));", {}, "seal-ckks");
  expect(counts).toMatchObject({ rotations: 3, rescales: 0 });
});
