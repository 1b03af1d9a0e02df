/** Conditions written the plain way cost what the clever way does, and print what the program means. */

import { expect, test } from "vitest";
import { totalMs } from "#dsl";
import { interpolate } from "../families/levelled/lower/interpolate.ts";
import { conditionalProgram, spellings } from "./conditional-programs.ts";
import { compiled, expectPlansToPrintAsCleartext, messagesOf, planPrints } from "./programs.ts";

const planned = (text, backend, options = {}) => expectPlansToPrintAsCleartext(text, options, [backend])[0];
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const rows = (name, range, count) => `input EncInt[] ${name} in [${range}] = random(${count});`;
const loop = (count, body) => `for (int i = 0; i < ${count}; i++) { ${body} }`;

test.each(seeds(24))("loop %i with conditions prints the same on both families", (seed) => {
  const text = conditionalProgram(seed);
  planned(text, "tfhe-boolean", { seed });
  const result = compiled(text, { seed }, "seal-bfv", { isPrivate: seed % 4 === 0 });
  expect(planPrints(result)).toEqual(result.expected);
});

test.each(seeds(8))("the spellings of sum %i cost within 1.5× of each other", (seed) => {
  const costs = {
    "tfhe-shortint": ({ counts }) => counts.bootstraps,
    "seal-bfv": ({ estimate }) => totalMs(estimate),
  };
  for (const [backend, costOf] of Object.entries(costs)) {
    const all = spellings(seed).map((text) => costOf(planned(text, backend)));
    expect(Math.max(...all), `${backend}: ${all}`).toBeLessThanOrEqual(1.5 * Math.min(...all));
  }
});

test("counting with `if` costs what adding the flags does", () => {
  const bootstraps = (body) =>
    planned(`${rows("g", "0, 1", 40)} EncInt n = 0; ${loop(40, body)} print(n);`, "tfhe-shortint").counts.bootstraps;
  expect(bootstraps("if (g[i] == 1) n++;")).toBe(bootstraps("n += g[i];"));
});

test("a running maximum is as shallow as a tree, with its position too", () => {
  const depth = (body) =>
    planned(
      `input EncUint<8>[] x = random(32); EncUint<8> best = x[0]; EncInt at; ${loop(32, body)} print(best); print(at);`,
      "tfhe-shortint",
    ).counts.depth;
  expect(depth("if (x[i] > best) best = x[i];")).toBeLessThanOrEqual(30);
  expect(depth("if (x[i] >= best) { best = x[i]; at = i; }")).toBeLessThanOrEqual(30);
});

const auction = "if (x[i] > a) { b = a; a = x[i]; at = i; } else if (x[i] > b) b = x[i];";

test.each([
  ["a tally", `${rows("g", "0, 3", 70)} EncInt[] t = new EncInt[4]; ${loop(70, "t[g[i]]++;")} print(t);`, 16, 4],
  ["a small range beside a large", "input EncInt r in [0, 3] = 2, s in [0, 999999] = 7; print((r == 2) * s);", 3, 3],
  ["a filter", `${rows("x", "0, 120", 1000)} EncInt n; ${loop(1000, "if (x[i] >= 65) n++;")} print(n);`, 12, 3],
  [
    "a filter on bytes",
    `input EncUint<8>[] x = random(300); EncUint<9> n; ${loop(300, "if (x[i] < 9) n++;")} print(n);`,
    12,
    3,
  ],
  [
    "a filter on bits",
    `${rows("x", "-99, 99", 300)} EncInt n; ${loop(300, "if ((x[i] & 3) == 1) n++;")} print(n);`,
    2,
    1,
  ],
  ["an auction", `${rows("x", "0, 999", 16)} EncInt a, b, at; ${loop(16, auction)} print(at); print(b);`, 50, 10],
  [
    "a search",
    `${rows("x", "0, 999", 40)} EncInt found; ${loop(40, "if (x[i] == 7) found = 1;")} print(found);`,
    16,
    10,
  ],
])("%s takes few multiplications", (_, text, multiplications, depth) => {
  const result = planned(text, "seal-bfv");
  expect(result.counts.multiplications).toBeLessThanOrEqual(multiplications);
  expect(result.counts.depth).toBeLessThanOrEqual(depth);
  expect(messagesOf(result, "warning")).toEqual([]);
});

test("a sum that wraps in its type still wraps when it is packed", () => {
  const text = `input EncUint<4>[] x = random(64), y = random(64); EncInt n;
    ${loop(64, "EncUint<4> sum = x[i] + y[i]; if (sum < 5) n++;")} print(n);`;
  expect(planned(text, "seal-bfv").parameters.slots).toBe(64);
});

test("a number that is stored under an encrypted condition is an operand, and not an input", () => {
  expect(compiled("EncInt x = 3, y; if (x > 2) y = 7; print(y);").counts.inputs).toBe(1);
});

test("an interpolated polynomial goes through its points", () => {
  const [p, values] = [2n ** 61n - 1n, seeds(70).map((j) => BigInt((j * j) % 7))];
  const coefficients = interpolate(-31n, 2n, values, p);
  const at = (x) => coefficients.reduceRight((sum, each) => (((sum * x + each) % p) + p) % p, 0n);
  expect(values.map((_, j) => at(BigInt(2 * j - 31)))).toEqual(values);
});
