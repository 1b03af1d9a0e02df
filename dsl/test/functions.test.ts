import { describe, expect, test } from "vitest";
import { compiled, expectPlansToPrintAsCleartext, messagesOf, prints, summaryOf } from "./programs.ts";

describe("functions", () => {
  test.each([
    ["int main() { print(f(5)); } int f(int n) { if (n < 2) return 1; return n * f(n - 1); }", "120"],
    ["int f(int n) { int k = n; if (n > 0) f(n - 1); return k; } int main() { print(f(3)); }", "3"],
    [
      "EncInt p(EncInt x, int n) { if (n == 1) return x; EncInt h = p(x, n / 2); return n % 2 ? h * h * x : h * h; } int main() { EncInt x = 3; print(p(x, 5)); }",
      "243",
    ],
    [
      "int[] f(int[] a) { a[0] = 9; return a; } int main() { int[] a = {1}, b = f(a); print(a[0]); print(b[0]); print(f({4, 5})[1]); }",
      "1 | 9 | 5",
    ],
    [
      "int calls; int next() { calls++; return calls; } int main() { int[] a = new int[3]; a[next()] += 7; print(calls); print(a[1]); }",
      "1 | 7",
    ],
    ["int[] squares = table(); int table2; int[] table() { return {0, 1, 4}; } int main() { print(squares[2]); }", "4"],
    ["int max(int a) { return 7; } int main() { int min = 1, input = 2, in = 3; print(max(min) + input + in); }", "12"],
    ["void show(EncInt x) { print(x); return; print(0); } int main() { EncInt x = 4; show(x); show(x + 1); }", "4 | 5"],
  ])("%s", (source, expected) => expect(prints(source)).toBe(expected));

  test("a plain argument or result stays a public constant", () => {
    const source =
      "EncInt scaled(EncInt x, EncInt k) { return x * k; } int main() { EncInt x = 2; print(scaled(x, 3)); }";
    expect(compiled(source, {}, "seal-bfv").counts).toMatchObject({ inputs: 1, multiplications: 0 });
  });

  test("changing an array that a void function was given gets a warning", () => {
    expect(messagesOf(compiled("void f(int[] a) { a[0] = 1; } int main() { f({2}); }"), "warning")).toEqual([
      expect.stringMatching(/`a` is a copy/),
    ]);
  });
});

test.each([
  [
    "int[][] m = {{1, 2}, {3, 4, 5}}, n = m; n[0][0] = 9; print(m[0][0]); print(m[1].size); print(n[0][0]);",
    "1 | 3 | 9",
  ],
  ["int[][] m = new int[2][2]; m[0][1] = 5; m[1] = m[0]; m[0][1] = 6; print(m[1][1]); print(m[1][0]);", "5 | 0"],
  ["int[][] m = new int[2][]; m[1] = {7}; print(m[0].size); print(m[1][0]);", "0 | 7"],
  [
    "int[][] p = {{1, 2}, {3, 4}}; EncInt[][] m = p; EncInt[] rows = p; print(m[1][0]); print_batched(rows[1], 2);",
    "3 | 3 4",
  ],
  [
    "print(min(2, -3)); print(max(0.5, 2)); print(abs(-4)); print(sqrt(16)); print((int) -2.7); print((double) 1 / 2);",
    "-3 | 2 | 4 | 4 | -2 | 0.5",
  ],
])("%s", (text, expected) => expect(prints(text)).toBe(expected));

/** Runs a body on encrypted values and, with `int` for `EncInt`, as ordinary public code. Both must print the same. */
describe.each([
  [
    "if and else",
    "",
    "EncInt r; if (a < b) r = a; else if (a == b) { r = 7; b = 1; } else r -= b; print(r); print(b);",
  ],
  [
    "nested conditions and locals",
    "",
    "if (a) { EncInt t = a; for (int i = 0; i < 2; i++) { if (b > i) t += i + 1; } a = t; } print(a);",
  ],
  [
    "elements and whole arrays",
    "",
    "EncInt[] v = {a, b}; if (a < b) { v[0] = 5; v = {v[1], v[0]}; v[0]++; } else v[1] = 3; print(v[0]); print(v[1]);",
  ],
  [
    "early returns",
    "EncInt f(EncInt a, EncInt b) { if (a == 0) { if (b == 1) return 5; a = 2; } if (a < b) return a; else if (a > b) return b; return 6; }",
    "print(f(a, b));",
  ],
  [
    "a return from a loop",
    "EncInt find(EncInt[] v, EncInt x) { for (int i = 0; i < v.size; i++) if (v[i] == x) return i; return 7; }",
    "print(find({2, b, 2}, a));",
  ],
  [
    "a global that a call changes",
    "EncInt g; EncInt bump(int k) { g += k; return g; }",
    "g = 0; if (a) bump(1); EncInt r = b ? bump(2) : 0; r += (a == 1) && bump(4); print(g); print(r);",
  ],
  [
    "an encrypted index",
    "",
    "int[] t = {3, 1, 4}; EncInt[] v = {a, b, 5}; v[a] += t[b]; print(v[0]); print(v[1]); print(v[2]);",
  ],
  [
    "two encrypted indices",
    "",
    "EncInt[][] m = {{1, 2, 3}, {4, 5, 6}, {7, 0, 1}}; print(m[a][b]); m[a][b] = 2; print(m[1][2]); m[b] = m[a]; print(m[0][1]);",
  ],
  ["min, max and abs", "", "print(min(a, b)); print(max(a, 1)); print(max(a, b) - min(a, b));"],
])("%s", (_, functions, body) => {
  const source = `${functions} int main() { for (int x = 0; x < 3; x++) for (int y = 0; y < 3; y++) { EncInt a = x, b = y; ${body} } }`;

  test("mean what they do in public code", () =>
    expect(prints(source)).toBe(prints(source.replaceAll("EncInt", "int"))));
  test("with a sized type too", () => expect(prints(source.replaceAll("EncInt", "EncInt<6>"))).toBe(prints(source)));
  test("and on every kind of plan", () => {
    for (const text of [source, source.replaceAll("EncInt", "EncInt<6>")])
      expectPlansToPrintAsCleartext(text, {}, ["seal-bfv", "tfhe-shortint"]);
    expectPlansToPrintAsCleartext(source, { wordSize: 4 }, ["tfhe-boolean"]);
  });
});

test("an encrypted `if` costs one selection for each variable that it changes", () => {
  const counts = (body) =>
    compiled(`EncInt c = 1, a = 2, b = 3, x; ${body} print(x);`, { modulus: 17 }, "seal-bfv").counts;
  expect(counts("if (c) x = a; else x = b;")).toMatchObject({ multiplications: 1, depth: 1 });
});

test("an encrypted index outside its array reads zero, writes nothing, and warns", () => {
  const result = compiled("EncInt[] v = {4, 5}; EncInt i = 2;\nv[i] = 9;\nprint(v[0] + v[1] + v[i]);");
  expect(result.expected).toEqual([[9n]]);
  expect(messagesOf(result, "warning")).toEqual([expect.stringMatching(/^2: Index 2 is outside the array/)]);
  expect(prints("int[] t = {1, 2, 3, 4, 8, 8}; EncUint<2> i = 1; print(t[i]);")).toBe("2");
});

test.each([
  ["EncInt c = 1; int n;\nif (c) n = 1;", /^2: `n` is public/],
  ["EncInt c = 1; EncInt[] v;\nif (c) v = {c};", /^2: The size of `v` is public/],
  ["EncInt c = 1;\nif (c) return 0;", /^2: The end of `main` cannot depend/],
  ["EncDouble c = 1;\nif (c) c = 2;", /^2: An EncDouble is approximate, so it is no condition/],
  ["int[] t = {1}; EncInt i = 0;\nt[i] = 1;", /^2: Writing at an encrypted index/],
  [
    "void f(EncInt c) { if (c) return;\nprint(c); } int main() { EncInt c = 1; f(c); }",
    /^2: A `print` cannot follow a `return`/,
  ],
  [
    "int f(EncInt c) { if (c) return 1;\nreturn 2; } int main() { EncInt c = 1; print(f(c)); }",
    /^2: `f\(\)` is public/,
  ],
  [
    "EncInt f(EncInt n) { if (n == 0) return 1; return f(n - 1); } int main() { EncInt n = 2; print(f(n)); }",
    /limit of 256 nested calls.*public condition/,
  ],
  ["int f(int n) { if (n) return 1; } int main() { print(f(0)); }", /`f` can end without a value/],
  ["void f() {} int main() { print(f()); }", /`f` has no value/],
  ["int f(int a) { return a; } int main() { print(f(1, 2)); }", /Write `f\(a\)`/],
  ["int f(int a); int main() {}", /needs no prototype/],
  ["int[][] m = new int[100000][100000];", /limit of 10,000,000 array elements/],
  [
    `int f(int n) { return n ? ${"-(".repeat(120)}f(n - 1)${")".repeat(120)} : 0; } int main() { print(f(250)); }`,
    /limit of nesting/,
  ],
])("%j is invalid", (text, message) => {
  expect(messagesOf(summaryOf(text))).toEqual([expect.stringMatching(message)]);
});
