/** What each pass saves. That it keeps the values is tested on random programs. */

import { expect, test } from "vitest";
import { argumentsAt, Opcode, passResults, planHash } from "#dsl";
import { compiled, expectPlansToPrintAsCleartext } from "./programs.ts";

const planned = (text, backend, options = {}) => expectPlansToPrintAsCleartext(text, options, [backend])[0];
const four = "EncInt a = 2, b = 3, c = 4, d = 5;";

test.each([
  ["public constants", "EncInt none; print(a * (none + 1) * (b - b + 1));", { multiplications: 0, operations: 0 }],
  ["common subexpressions", "print(a * b + c); print(b * a + d);", { multiplications: 1 }],
  ["constants in a chain", "print(a * 2 * b * 3 + 1 + c + 2);", { operations: 5 }],
  ["a chain of products", "print(a * b * c * d);", { multiplications: 3, depth: 2 }],
  ["a power", "print(a * a * a * a * a * a * a * a);", { multiplications: 3, depth: 3 }],
  ["a sum of products", "print(a * b + 7 * (c * d) - a * c + b);", { multiplications: 3, relinearizations: 1 }],
  ["a product that is multiplied again", "EncInt p = a * b; print(p + c); print(p * d);", { relinearizations: 2 }],
])("%s", (_, body, counts) => {
  for (const backend of ["seal-bfv", "seal-bgv"])
    expect(planned(four + body, backend, { modulus: 65537, opt: 1 }).counts).toMatchObject(counts);
});

test("exact factors that outgrow every number are not merged", () => {
  planned("EncInt x = 0; for (int i = 0; i < 2000; i++) x = x * 3; print(x);", "tfhe-boolean");
});

test("level 0 is as written", () => {
  const { counts } = planned(`${four} print(a * b * c * d + a * b);`, "seal-bfv", { opt: 0 });
  expect(counts).toMatchObject({ multiplications: 4, relinearizations: 4, depth: 3 });
});

test("a list that is multiplied by zero still gives its length to a rotation", () => {
  planned("EncInt a = {1, 2}, b = {1, 2, 3}; a += b * 0; rotate_left(a, 1); print_batched(a, 3);", "tfhe-boolean", {
    wordSize: 2,
  });
});

test("a minimum and a maximum share one comparison, whichever way round they are written", () => {
  const multiplications = (body) => planned(four + body, "seal-bfv", { modulus: 17 }).counts.multiplications;
  expect(multiplications("print(min(a, b)); print(max(b, a));")).toBe(multiplications("print(a < b);") + 2);
});

test("SEAL's BFV drops the primes that the noise has covered", () => {
  const text = "EncInt x = 3; for (int i = 0; i < 8; i++) x = x * x; print(x);";
  const [plain, switched] = [0, 1].map((opt) => planned(text, "seal-bfv", { modulus: 65537, opt }));
  expect([plain.counts.rescales, switched.parameters]).toEqual([0, plain.parameters]);
  const { header, operations } = switched.plan;
  const levels = argumentsAt(operations, operations.opcodes.lastIndexOf(Opcode.rescale));
  expect(header.ring.levels[levels[0]].primes, "the last product has half the primes or fewer").toBeLessThanOrEqual(
    header.ring.primes.length / 2,
  );
});

test("a rescale that must come anyway comes before the rotations", () => {
  const text = "EncDouble a = {1, 2, 3, 4}; EncDouble s = sum_slots(a * a, 4); print(s * s);";
  const firstOf = (opt) => {
    const { opcodes } = compiled(text, { opt }, "seal-ckks").plan.operations;
    return Opcode[opcodes.find((opcode) => opcode === Opcode.rescale || opcode === Opcode.rotate)];
  };
  expect([0, 1].map(firstOf)).toEqual(["rotate", "rescale"]);
});

const bytes = "input EncUint<8> a = random(), b = random(), c = random(), d = random();";

test.each([
  ["a sum", "print(a + b);", 8],
  ["a sum of four, with one row of carries", "print(a + b + c + d);", 8],
  ["a comparison, two bits at a time", "print(a < b);", 4],
  ["a swap", "print(min(a, b)); print(max(a, b));", 12],
  ["a test for zero", "print(a == 0);", 1],
  ["XORs that cancel", "print((a ^ b) ^ (c ^ b) ^ (d ^ c));", 8],
  ["a multiple of 127, as 128 − 1", "print(a * 127);", 7],
  ["a product", "print(a * b);", 33],
  ["a square", "print(a * a);", 14],
])("%s takes few lookups", (_, body, most) => {
  expect(planned(bytes + body, "tfhe-shortint").counts.bootstraps).toBeLessThanOrEqual(most);
});

test("a declared range narrows a word, and an input's value never does", () => {
  const countsOf = (range) =>
    planned(`input EncUint<16> a ${range} = 1, b ${range} = 0; print(a * b);`, "tfhe-boolean").counts;
  expect(countsOf("in [0, 1]")).toMatchObject({ inputs: 2, bootstraps: 1 });
  expect(countsOf("").inputs).toBe(32);
});

const dotProduct =
  "input EncInt[] a in [0, 9] = random(64), b in [0, 9] = random(64); EncInt sum; for (int i = 0; i < 64; i++) sum += a[i] * b[i]; print(sum);";

test("level 2 packs a loop into slots, and level 1 does not", () => {
  expect(planned(dotProduct, "seal-bfv").counts).toMatchObject({ inputs: 2, multiplications: 1, rotations: 6 });
  expect(planned(dotProduct, "seal-bfv", { opt: 1 }).counts).toMatchObject({ inputs: 128, multiplications: 64 });
});

test("a long sum of reals that is read twice is folded once", () => {
  const text = `input EncDouble[] x in [1, 2] = random(256); EncDouble sum;
    for (int i = 0; i < x.size; i++) sum += x[i]; print(sum / 256); print(sum * sum);`;
  expect(planned(text, "seal-ckks").counts.rotations).toBe(8);
});

test("a row's value that several sums read is repeated in the slots, and not moved there by diagonals", () => {
  const text = `input EncDouble[][] x in [0, 1] = random(256, 4); EncDouble[] total = new EncDouble[4];
    for (int i = 0; i < x.size; i++) {
      EncDouble step = sigmoid(x[i][0] + x[i][1] - 2 * x[i][2] - x[i][3]);
      for (int k = 0; k < 4; k++) total[k] += step * x[i][k];
    }
    print(total);`;
  expect(compiled(text, {}, "seal-ckks").counts.operations).toBeLessThan(150);
});

test("nothing is packed where that would cost more, or where the modulus has no slots", () => {
  expect(planned(`${four} print(a * b + c * d);`, "seal-bfv").parameters.slots).toBe(1);
  expect(planned(dotProduct, "seal-bfv", { modulus: 65539 }).parameters.slots).toBe(1);
});

test("a packed plan does not depend on the inputs' values", () => {
  const [first, second] = [1, 2].map((seed) => planHash(planned(dotProduct, "seal-bfv", { seed }).plan));
  expect(first).toBe(second);
});

test("what each pass made is kept only when it is asked for", () => {
  const passes = (inspects) => passResults(compiled(dotProduct, {}, "seal-bgv", { inspects })).map(({ pass }) => pass);
  expect(passes(false)).toEqual(["unroll"]);
  expect(passes(true)).toEqual(expect.arrayContaining(["fold-constants", "pack", "lower", "defer-relinearization"]));
});

test("a program that reads few of its many inputs compiles", () => {
  const text = "input EncInt[] x in [0, 9] = random(200); print(x[0] * x[0] * x[1]);";
  for (const isPrivate of [false, true]) expect(compiled(text, {}, "seal-bfv", { isPrivate }).counts.inputs).toBe(2);
});
