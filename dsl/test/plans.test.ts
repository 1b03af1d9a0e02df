import { expect, test } from "vitest";
import { interpretPlan, Opcode, printedValues } from "#dsl";
import { compiled, expectPlansToPrintAsCleartext } from "./programs.ts";

const expectPlanToPrintAsCleartext = (text, options, backend) =>
  expectPlansToPrintAsCleartext(text, options, [backend])[0];

const allPairs = (least, most, body) =>
  `for (int i = ${least}; i <= ${most}; i++) for (int j = ${least}; j <= ${most}; j++) { EncInt a = i, b = j; ${body} }`;
const everyOperator = (operators) =>
  operators
    .split(" ")
    .map((operator) => `print(a ${operator} b); print(a ${operator} j);`)
    .join(" ");

test.each(["tfhe-boolean", "tfhe-shortint", "seal-bfv", "lattigo-bgv"])(
  "every operator on every pair of words, on %s",
  (backend) => {
    expectPlanToPrintAsCleartext(
      allPairs(0, 7, everyOperator("+ - * / % & | ^ == != < <= > >= && ||")),
      { wordSize: 3 },
      backend,
    );
  },
);

test.each(["tfhe-boolean", "tfhe-shortint"])(
  "every operator on every pair of small signed integers, on %s",
  (backend) => {
    expectPlanToPrintAsCleartext(
      allPairs(-4, 4, `${everyOperator("+ - * / % & | ^ == < >= &&")} print(a >> 1); print(a ? b : 3);`),
      {},
      backend,
    );
  },
);

test.each([3, 5, 17, 19, 31])("every comparison modulo %i", (modulus) => {
  expectPlanToPrintAsCleartext(
    allPairs(0, modulus - 1, "print(a < b); print(a <= b); print(a == b);"),
    { modulus },
    "seal-bfv",
  );
});

test("equality takes Fermat's squarings, and less-than about √p products", () => {
  const counts = (operator) =>
    compiled(`EncInt a = 1, b = 2; print(a ${operator} b);`, { modulus: 257 }, "seal-bfv").counts;
  expect(counts("==")).toMatchObject({ multiplications: 8, depth: 8 });
  expect(counts("<").multiplications).toBeLessThan(2.5 * Math.sqrt(257));
  expect(counts("<").depth).toBe(8);
});

test("XOR is an addition modulo 2, and one squaring otherwise", () => {
  const plan = (backend) => compiled("EncInt a = 1, b = 2; print(a ^ b);", { wordSize: 8 }, backend);
  expect(plan("seal-bfv")).toMatchObject({ parameters: { plainModulus: 2 }, counts: { multiplications: 0 } });
  expect(plan("lattigo-bfv")).toMatchObject({ parameters: { plainModulus: 17 }, counts: { multiplications: 8 } });
});

test.each(["+", "<", "=="])("`%s` on 32 encrypted bits is shallow on a levelled scheme", (operator) => {
  expect(
    compiled(`EncInt a = 1, b = 2; print(a ${operator} b);`, { wordSize: 32 }, "seal-bgv").counts.depth,
  ).toBeLessThanOrEqual(6);
});

test("the slots of a bit's ciphertext carry independent words", () => {
  const counts = (items) =>
    compiled(`EncInt a = {${items}}; print_batched(a + a * a, ${items.length});`, { wordSize: 3 }, "seal-bfv").counts;
  expect(counts([1, 2, 3, 4, 5, 6, 7, 0])).toEqual(counts([1, 2]));
});

test("an input that holds zero or one is as opaque as any other", () => {
  const { counts } = compiled("EncInt zero = 0, one = 1, x = 5; print(x * zero * one);", { modulus: 17 }, "seal-bfv");
  expect(counts).toMatchObject({ inputs: 3, multiplications: 2 });
});

test("only the rotations that move something get a key, and equal ones share it", () => {
  const text =
    "EncInt a = {1, 2, 3}; rotate_left(a, 0); rotate_left(a, 1); rotate_right(a, -1); rotate_left(a, 8192); print(a);";
  expect(expectPlanToPrintAsCleartext(text, {}, "seal-bfv").plan.header.keys).toEqual({
    relinearization: false,
    rotations: [1],
    bootstrapping: false,
  });
});

test("a multiplexer counts as its library's blind rotations", () => {
  const bootstraps = (backend) =>
    compiled("EncInt c = 1, a = 0, b = 1; print(c ? a : b);", { wordSize: 1 }, backend).counts.bootstraps;
  expect(["tfhe-boolean", "openfhe-cggi", "tfhe-shortint"].map(bootstraps)).toEqual([2, 3, 1]);
});

test("level 0 evaluates what no print needs, and the others do not", () => {
  const products = (opt) =>
    compiled("EncInt a = 2, unused = a * a; print(a);", { opt }, "seal-bfv").counts.multiplications;
  expect([0, 1, 2].map(products)).toEqual([1, 0, 0]);
});

test.each(["openfhe-ckks", "lattigo-ckks"])("%s bootstraps natively when the depth outgrows the ring", (backend) => {
  const text = "EncDouble x = 40, k = 0.99; for (int i = 0; i < 70; i++) x = x * k; print(x);";
  const { plan, circuit, expected, counts } = compiled(text, { opt: 0, params: { precision: 16 } }, backend);
  const values = interpretPlan(plan, circuit.inputs);
  expect(counts.bootstraps).toBeGreaterThan(0);
  expect(printedValues(plan, plan.outputs[0], (wire) => values[wire])[0]).toBeCloseTo(expected[0][0], 10);
  const refreshed = values.filter((_, value) => plan.operations.opcodes[value] === Opcode.bootstrap);
  expect(Math.max(...refreshed.flat().map(Math.abs))).toBeLessThanOrEqual(1);
});
