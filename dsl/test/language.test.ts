import { describe, expect, test } from "vitest";
import { compiled, messagesOf, prints } from "./programs.ts";

describe("public code", () => {
  test.each([
    ["print(1 + 2 * 3 - 4 / 2); print(1 << 2 + 1); print(6 & 3 | 8 ^ 1); print(-2 * -3);", "5 | 8 | 11 | 6"],
    ["print(7 - 2 - 1); print(1 < 2 == 1); print(0 ? 1 : 0 ? 2 : 3);", "4 | 1 | 3"],
    ["print(-7 / 2); print(-7 % 2); print(-8 >> 1); print(-8 >>> 28);", "-3 | -1 | -4 | 15"],
    ["int i = 2147483647; i++; print(i); print(65536 * 65536);", "-2147483648 | 0"],
    ["double d; d = 1; d /= 4; print(d); print(1e2); print(0x1F); print('a');", "0.25 | 100 | 31 | 97"],
    ["boolean b; b = !false && (true || false); if (b) print(1); else print(2);", "1"],
    ["int[] a = {1}; int i = 1; print(i < a.size && a[i] == 0);", "0"],
    ["int i, n; for (i = 0; i < 9; i++) { if (i == 2) continue; if (i == 4) break; n += i; } print(n);", "4"],
    ["int i = 3; while (i > 0) i--; print(i); return 0; print(5);", "0"],
    ["int n; if (false) for (int i = 0; i < 3; i++) n++; print(n);", "0"],
    ["int größe = 2, 数 = 3; /* a\n comment */ print(größe * 数); // another", "6"],
    ["int[] a = {1, 2}, b = a; b[0] = 9; a[1] <<= 2; print(a[0]); print(a[1]);", "1 | 8"],
    ["int[] a = {1, 2}; a = new int[3]; print(a[0]); print(a.size);", "0 | 3"],
  ])("%s", (text, expected) => expect(prints(text)).toBe(expected));

  test("a constant can be defined from outside", () => {
    expect(prints("const int N = 2; int main() { print(N); }", { defines: { N: 7 } })).toBe("7");
  });
});

describe("slots", () => {
  test.each([
    ["EncInt x = 5; print_batched(x, 3);", "5 5 5"],
    ["EncInt x = {1, 2}; print_batched(x, 3); print(x);", "1 2 0 | 1"],
    ["EncInt x = {1, 2}, y = {5, 5, 5}; print_batched(x + y + 1, 4);", "7 8 6 1"],
    ["EncInt x = 4; EncInt[] a = {1, x}; a[0] = {7, 8}; x = 0; print_batched(a[0], 2); print(a[1]);", "7 8 | 4"],
    ["int[] p = {1, 2, 3}; EncInt[] a = p; print(a.size); print(a[2]);", "3 | 3"],
    ["EncInt x; EncInt[] a = new EncInt[2]; print(x + a[1]);", "0"],
    ["EncInt x = {1, 2, 3, 4, 5}; rotate_left(x, 3); print_batched(x, 5);", "4 5 0 0 0"],
    ["EncInt x = {1, 2, 3}; rotate_left(x, 2); rotate_right(x, 2); print_batched(x, 3);", "1 2 3"],
    ["EncInt x = {1, 2}; rotate_left(x, -1); print_batched(x, 3); rotate_left(x, 8192); print(x);", "0 1 2 | 0"],
    ["EncInt x = {1, 2}; rotate_left(x, 8191); print_batched(x, 3);", "0 1 2"],
    ["EncDouble x = {1.5, 2}, y = 2; reduce_noise(x); match_params(x, y); print_batched(x * y / 4, 2);", "0.75 1"],
  ])("%s", (text, expected) => expect(prints(text)).toBe(expected));
});

describe("the three meanings of EncInt", () => {
  const [exact, word, residue] = [{}, { wordSize: 4 }, { modulus: 17 }];
  test.each([
    ["print(a - b);", "-2", "14", "15"],
    ["print(b * b);", "25", "9", "8"],
    ["print(~a); print(-a);", "-4 | -3", "12 | 13", "13 | 14"],
    ["print(a < b); print(a >= b); print(a - b < 0);", "1 | 0 | 1", "1 | 0 | 0", "1 | 0 | 1"],
    ["print(a < 13);", "1", "1", "0"],
    ["print(b - a ? 10 : 3);", "10", "3", "0"],
  ])("%s", (text, ...expected) => {
    expect([exact, word, residue].map((options) => prints(`EncInt a = 3, b = 5; ${text}`, options))).toEqual(expected);
  });

  test.each([
    [
      "EncInt a = 12; print(a >> 1); print(a >>> 1); print(a << 1); print(a / 5); print(a % 5);",
      word,
      "14 | 6 | 8 | 2 | 2",
    ],
    ["EncInt a = {1, 2, 3, 4, 5}; rotate_left(a, 3); print_batched(a, 5);", word, "4 5 1 2 3"],
    ["EncInt a = 2; print(!a); print(a && 1); print(a || 17);", word, "1 | 0 | 1"],
    ["EncInt a = 4294967295; print(a);", { wordSize: 32 }, "4294967295"],
    ["EncInt a = 18446744073709551615; print(a * a);", { wordSize: 64 }, "1"],
    [
      "EncInt a = -7; print(a / 2); print(a % 2); print(a >> 1); print(a & 12); print(!a);",
      exact,
      "-3 | -1 | -4 | 8 | 0",
    ],
  ])("%s", (text, options, expected) => expect(prints(text, options)).toBe(expected));

  test("an option overrides a pragma", () => {
    const source = "#pragma word_size 3\nint main() { EncInt a = 7; print(a + 3); }";
    expect([prints(source), prints(source, residue)]).toEqual(["2", "10"]);
  });

  test("wrapping warns once for each line, with the true value", () => {
    const warnings = messagesOf(
      compiled("EncInt a = 9;\nfor (int i = 0; i < 5; i++) a = a * 9;\nprint(a);", residue),
      "warning",
    );
    expect(warnings).toEqual([expect.stringMatching(/^2: .*81 becomes 13/)]);
  });
});

describe("a file as people save it", () => {
  const clean = "#pragma modulus 17\nint main(void) {\n  EncInt a = 9; // nine\n  print(a * a);\n}\n";
  test.each([
    ["with a byte-order mark", `\uFEFF${clean}`],
    ["with CRLF", clean.replaceAll("\n", "\r\n")],
    ["with CR alone", clean.replaceAll("\n", "\r")],
    ["with no-break spaces", clean.replaceAll(" ", "\u00A0")],
    ["with zero-width spaces", clean.replaceAll(";", "\u200B;")],
    ["without a last newline", clean.trimEnd()],
  ])("%s gives the same values and lines", (_, source) => {
    expect(compiled(source).expected).toEqual([[13n]]);
    expect(compiled(source).diagnostics).toEqual(compiled(clean).diagnostics);
  });
});
