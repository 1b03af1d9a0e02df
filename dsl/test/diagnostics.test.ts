import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "#dsl";
import { messagesOf, summaryOf } from "./programs.ts";

test.each([
  ["EncInt total = 1;\nprint(totl);", {}, /^2: `totl` is not declared. Did you mean `total`/],
  ["EncInt a = 1\nprint(a);", {}, /^1: A `;` is missing/],
  ["EncInt a = 1;\nif (a) print(1);", {}, /^2: A `print` cannot depend on an encrypted condition/],
  ["EncInt a = 1;\nwhile (a) a--;", {}, /^2: A loop cannot depend on an encrypted value.*public number of times/],
  ["EncFixed<4, 4> a = 1;\nprint(a << a);", {}, /^2: A shift amount is an integer/],
  ["EncInt a = 1;\nint i = a;", {}, /^2: .*secret key/],
  ["int[] a = {1, 2};\nprint(a[2]);", {}, /^2: Index 2 is outside `a`. Its indices go from 0 to 1/],
  ["int z;\nprint(1 / z);", {}, /^2: This divides by zero/],
  ["EncDouble b = 1;\nEncInt a = b;", {}, /^2: An EncDouble cannot become EncInt/],
  ["EncDouble a = 1;\nprint(a == 2);", {}, /^2: `==` does not apply to EncDouble/],
  ["EncInt a = 1;\nprint(a & 1);", { modulus: 17 }, /^2: `&` has no meaning modulo 17/],
  ["EncInt a = 1;\nprint(a == 1);", { modulus: 15 }, /^2: Comparing needs a prime modulus/],
  ["EncInt a = 1;\nprint(a >>> 1);", {}, /^2: .*needs a word size/],
  ["EncInt a = 1;\nprint(a << 8);", { wordSize: 8 }, /^2: This shifts by 8/],
  ["EncInt a = 4294967296;\nprint(a * a);", {}, /^2: .*stops at 64 bits.*modulus/],
  ["EncInt a = 2;\nprint(a − 1);", {}, /^2: .*`-`/],
  ["print(1);\n/* never closed", {}, /^2: This comment never ends/],
  ["print(1);", { wordSize: 8, modulus: 17 }, /word size or a modulus, not both/],
  ["print(1);", { params: { ring: 4096 } }, /no parameter ring.*ringDegree/],
  ["print(1);", { defines: { N: 1 } }, /`N` cannot be defined/],
])("%j is invalid, for its own cause", (text, options, message) => {
  const summary = summaryOf(text, options);
  expect(summary.status).toBe("invalid");
  expect(messagesOf(summary)).toEqual([expect.stringMatching(message)]);
});

test("an error has the span of what is wrong", () => {
  const [error] = summaryOf("int main() {\n  print(1 + missing);\n}").diagnostics;
  expect(error).toMatchObject({ line: 2, column: 13, endLine: 2, endColumn: 20 });
});

test("one error hides no other, and causes no other", () => {
  const summary = summaryOf(
    "EncInt a = ;\nprint(b);\nprint(a +);\nEncint c = 1;\nprint(a + b + c);\nrotate_lft(a, 1);",
  );
  expect(summary.diagnostics.map(({ line }) => line)).toEqual([1, 2, 3, 4, 6]);
});

test.each([
  ["EncDouble a = 1; print(a);", {}, "seal-bfv", /EncDouble needs CKKS.*seal-ckks, openfhe-ckks, lattigo-ckks/],
  ["EncInt a = 1; print(a);", {}, "seal-ckks", /exact integers.*seal-bfv/],
  ["EncInt a = 1; print(a);", { modulus: 17 }, "tfhe-boolean", /not modulo 17.*seal-bfv/],
  ["EncInt a = 1; print(a);", { modulus: 19 }, "lattigo-bgv", /1 modulo 16.*The next is 97.*seal-bgv/],
  ["EncInt a = {1, 2}; print_batched(a, 2);", { modulus: 17 }, "seal-bfv", /needs slots.*65537/],
  ["EncInt a = 1; print(a);", { params: { security: 256 } }, "tfhe-boolean", /128-bit security/],
])("%j with %j is unsupported on %s", (text, options, backend, message) => {
  const summary = summaryOf(text, options, backend);
  expect(summary.status).toBe("unsupported");
  expect(messagesOf(summary)).toEqual([expect.stringMatching(message)]);
});

test("a damaged program is never anything but compiled or refused with a cause", () => {
  const tokens =
    "int main ( ) { EncInt [ ] a = { 1 , 2 } ; for ( int i = 0 ; i < a . size ; i ++ ) { a [ i ] *= - a [ 0 ] ? 2 : 3 ; } if ( true ) print ( a [ 1 ] ) ; else return 0 ; }".split(
      " ",
    );
  const position = fc.nat(tokens.length - 1);
  const property = fc.property(fc.array(fc.tuple(position, fc.option(position)), { maxLength: 4 }), (edits) => {
    const damaged = [...tokens];
    for (const [at, from] of edits) damaged[at] = from === null ? "" : tokens[from];
    const { summary } = compile(
      { source: damaged.join(" "), backend: "clear" },
      { runtime: "native", limits: { steps: 1000 } },
    );
    expect(messagesOf(summary).length > 0).toBe(summary.status !== "ok");
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
