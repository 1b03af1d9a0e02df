import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planHash } from "#dsl";
import { compiled, expectPlansToPrintAsCleartext, messagesOf, prints, summaryOf } from "./programs.ts";

const SCORES = `input EncDouble[] weight = {0}; input int[] age = {0}; input double rate = 1;
  for (int i = 0; i < weight.size; i++) print(weight[i] * age[i] * rate);`;

describe("a file as people and spreadsheets save it", () => {
  test.each([
    ["clean CSV", "weight,age,rate\n1.5,2,2\n-1000.25,4,\n"],
    ["a byte-order mark and CRLF", "\uFEFFweight,age,rate\r\n1.5,2,2\r\n-1000.25,4,\r\n"],
    ["CR alone, and a short row", "weight,age,rate\r1.5,2,2\r-1000.25,4"],
    ["semicolons and decimal commas", "weight;age;rate\n1,5;2;2\n-1000,25;4;\n"],
    ["grouped thousands", "weight;age;rate\n1,5;2;2\n−1.000,25;4;\n"],
    ["thousands grouped by a space", "weight;age;rate\n1,5;2,0;2\n-1\u00A0000,25;4;\n"],
    ["quotes", '"weight","age","rate"\n"1.5","2","2"\n"-1,000.25","4",""\n'],
    ["quoted decimal commas", 'weight,age,rate\n"1,5",2,2\n"-1000,25",4,\n'],
    ["tabs", "weight\tage\trate\n1.5\t2\t2\n-1.00025E+03\t4\n"],
    [
      "a title and blank rows",
      "sep=;\nWeight\nMy data, 2026;;\n\n;;\nweight;age;rate\n\n1,5;2;2\n;;\n-1000,25;4;\n\n\n",
    ],
    ["other letter case, order, spaces and empty columns", ", RATE , Weight ,Age,\n, 2 , 1.5 , +2,\n,, -1000.25, 4,\n"],
    ["JSON", '\uFEFF\r\n{"Weight": [1.5, -1000.25], "age": ["2", 4.0], "rate": 2}'],
  ])("%s", (_, inputs) => {
    const { expected, diagnostics } = compiled(SCORES, { inputs });
    expect([expected, diagnostics]).toEqual([[[6], [-8002]], []]);
  });

  test.each([
    ["weight;age\n1,234;2\n", /row 2, column A \(weight\) is 1,234, which could be a fraction or thousands/],
    ["weight;age\n1.234;2\n", /could be a fraction or thousands/],
    ["weight;age\n1,5;2\n2.5;3\n", /row 3, column A \(weight\) has a decimal point and row 2.* a decimal comma/],
    ["weight,age\n1,5,2\n", /row 2 has more cells than the header.*semicolons/],
    ["Title\nweight,age\n1,2\n\n2,2.5\n", /row 5, column B \(age\) is 2.5, and int holds whole numbers/],
    ["weight,age\n1,9223372036854775808\n", /row 2, column B \(age\) is 9223372036854775808, and this int holds/],
    ["weight,age\nn/a,2\n", /row 2, column A \(weight\) is `n\/a`, which is not a number/],
    ["weight,age\n,1\n1,2\n", /row 2, column A \(weight\) is empty/],
    ["rate\n1\n2\n", /row 2, column A \(rate\) starts a list of 2, where `rate` takes one value/],
    ["weight,Weight\n1,2\n", /two columns for `weight`/],
    ['weight\n"1\n2\n', /quotation mark/],
    ["1,2\n3,4\n", /No row of the inputs names an input.*weight, age, rate/],
    ["w\0e\0i\0", /not UTF-8/],
    ['{"weight": [1,]}', /not valid JSON/],
    ['// mine\n{"weight": [1]}', /not valid JSON/],
    ['{"wieght": [1]}', /have `wieght`, and the program declares weight/],
    ['{"weight": [1, null]}', /weight\[1\] is empty/],
    ['{"weight": 1}', /weight is one value, where `weight` takes a list/],
    ["[1, 2]", /an object with a field for each/],
  ])("%j is refused with its cause", (inputs, message) => {
    expect(messagesOf(summaryOf(SCORES, { inputs }))).toEqual([expect.stringMatching(message)]);
  });

  test("one column keeps its decimal commas, and a column that names nothing is pointed out", () => {
    expect(prints("input EncDouble x; print_batched(x, 2);", { inputs: "x\n1,5\n2,25\n" })).toBe("1.5 2.25");
    expect(messagesOf(compiled(SCORES, { inputs: "weight,agee\n1,2" }), "warning")).toEqual([
      expect.stringMatching(/column agee/),
    ]);
  });

  test("an input that the file leaves out is pointed out", () => {
    expect(messagesOf(compiled(SCORES, { inputs: "weight,age\n1,2" }), "note")).toEqual([
      expect.stringMatching(/have no rate/),
    ]);
  });

  test("the limit on the inputs' size", () => {
    expect(messagesOf(summaryOf(SCORES, { inputs: " ".repeat(2 ** 24 + 1) }))).toEqual([
      expect.stringMatching(/limit of 16 MiB/),
    ]);
  });
});

test.each([
  ["input EncInt x = {1, 2}; print_batched(x, 3);", undefined, "1 2 0"],
  ["input EncInt x = {1, 2}; print_batched(x, 2);", "x\n7", "7 7"],
  ["input EncInt x; print(x);", '{"x": 9007199254740993}', "9007199254740993"],
  ["input EncUint<8>[] word; print(word.size); print(word[1] == 'é');", { word: "hé" }, "2 | 1"],
  ["input EncBool[] on; input boolean all; print(on[0] && all); print(on[1]);", "on,all\nTRUE,true\nFALSE", "1 | 0"],
  ["input EncInt[][] m; print(m[1][0]); print(m[0].size);", "m2,m1,m10\n2,1,3\n5,4,6", "4 | 3"],
  [
    "input EncInt[] rows; print_batched(rows[1], 2);",
    {
      rows: [
        [1, 2],
        [3, 4],
      ],
    },
    "3 4",
  ],
  ["int[] squares = {1, 4}; input EncFixed<4, 1>[] x = squares; print(x[1] / 3);", undefined, "1"],
])("%s with %j", (text, inputs, expected) => expect(prints(text, { inputs })).toBe(expected));

test.each([
  ["input EncInt x;", {}, /`x` has no value/],
  ["input EncUint<4> x;", { inputs: "x\n16" }, /row 2, column A \(x\) is 16, and this EncUint<4> holds 0 to 15/],
  ["input EncInt x;", { inputs: { x: 16 }, wordSize: 4 }, /x is 16, and this EncInt holds -8 to 15/],
  ["input EncInt[] x in [0, 9] = {3, 10};", {}, /`x` is 10, outside its declared range of 0 to 9/],
  ["input EncInt x in [9, 0] = 3;", {}, /holds nothing/],
  ["EncInt x in [0, 9] = 3;", {}, /Only an input has a range/],
  ["input EncInt[] x = random(3);", {}, /`random` needs a range/],
  ["input EncInt[][] x in [0, 1] = random(3);", {}, /a size for each of the 2 dimensions/],
  ["input int[] x in [0, 1] = random(2000000000);", {}, /limit of 10,000,000 array elements/],
  ["for (int i = 0; i < 2; i++) { input EncInt x = 1; }", {}, /directly in `main`/],
  ["input int n = 1, N = 2;", {}, /cannot tell this input from `n`/],
  ["print(1);", { inputs: "x\n1" }, /the program declares none/],
  [
    "input EncInt x in [0, 4000000000] = 1; print(x * x);",
    {},
    /can reach, within the declared ranges, 16000000000000000000/,
  ],
])("%s with %j is invalid", (text, options, message) => {
  expect(messagesOf(summaryOf(text, options))).toEqual([expect.stringMatching(message)]);
});

test("random inputs follow the seed and the name, and fill their range", () => {
  const draw = (before, seed) =>
    compiled(`${before} input EncInt v in [-2, 2] = random(200); print_batched(v, 200);`, { seed }).expected[0];
  expect(new Set(draw(""))).toEqual(new Set([-2n, -1n, 0n, 1n, 2n]));
  expect(draw("input EncUint<3> w = random();")).toEqual(draw(""));
  expect(draw("", 1)).not.toEqual(draw(""));
  // Shared links depend on these very values.
  expect(draw("").slice(0, 8).join(" ")).toBe("1 1 1 -1 1 -2 -1 -1");
});

test.each([
  ["a * b - 3 * a", ["seal-bfv", "tfhe-boolean"]],
  ["a < b ? a * a : -b", ["seal-bgv", "tfhe-shortint"]],
  ["a / b + a % b + (a & b) + (a ^ b) * (a >> 1 | b)", ["tfhe-boolean"]],
])("parameters for %s hold for every value in the declared ranges", (expression, backends) => {
  const text = `input EncInt a in [-9, 5], b in [-3, 12]; print(${expression});`;
  const hashes = new Set();
  const property = fc.property(fc.integer({ min: -9, max: 5 }), fc.integer({ min: -3, max: 12 }), (a, b) => {
    const results = expectPlansToPrintAsCleartext(text, { inputs: { a, b } }, backends);
    hashes.add(results.map(({ plan }) => planHash(plan)).join());
  });
  fc.assert(property, { seed: 4, numRuns: 40 });
  expect(hashes.size).toBe(1);
});
