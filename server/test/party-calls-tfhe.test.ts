/** TFHE-rs's inputs and rounded outputs, judged by the arithmetic of LWE. */

import { describe, expect, test } from "vitest";
import { backendOf, bytesIn, compile, Opcode, shapesOf } from "#dsl";
import { evaluateSteps, numbered, openedEngine } from "./opened-engine.ts";

function numbersIn(bytes, { count, modulus }) {
  let all = BigInt(`0x${Buffer.from(bytes).reverse().toString("hex")}`);
  return Array.from({ length: count }, () => {
    const number = Number(all % modulus);
    all /= modulus;
    return number;
  });
}

const IDENTITY = Array.from({ length: 16 }, (_, digit) => digit);

/** A phase and a margin are fractions of the torus. A Gaussian passes so many deviations as seldom as promised. */
const CASES = [
  {
    id: "tfhe-boolean",
    values: [0, 1],
    refresh: (from, to) => [Opcode.mux, [from, 1, 0], to],
    phaseOf: (bit) => (bit ? 1 : -1) / 8,
    margin: 1 / 8,
    deviations: 9.2,
  },
  {
    id: "tfhe-shortint",
    values: IDENTITY,
    refresh: (from, to) => [Opcode.lookup, [from], to, [0, 1, 1, ...IDENTITY]],
    phaseOf: (digit) => digit / 32,
    margin: 1 / 64,
    deviations: 13.2,
  },
];

describe.each(CASES)("$id", ({ id, values, refresh, phaseOf, margin, deviations }) => {
  const source = "input EncUint<2> a = 1, b = 2; int main() { print(a - b); }";
  const { header } = compile({ source, backend: id, options: { opt: 0 } }, { runtime: "native" }).compiled.plan;
  const shapes = shapesOf(backendOf(id), header);

  test("a module reads native keys, and its outputs keep the promised margin", async () => {
    const [client, evaluator, second] = await Promise.all(
      ["native", "wasm", "native"].map((runtime) => openedEngine(header, runtime)),
    );
    const small = numbersIn(await client.newSecret(), shapes.secretKey[0]);
    await evaluator.readEvaluationKeys(await client.writeEvaluationKeys());
    await second.importKeys(await evaluator.exportKeys());
    const plain = Array.from({ length: 96 }, (_, i) => values[i % values.length]);
    await evaluator.readInputs(numbered(await client.writeInputs(plain.map((value) => [BigInt(value)]))));
    for (const i of plain.keys()) await second.importCiphertext(i, await evaluator.exportCiphertext(i));
    await evaluateSteps(second, ...plain.map((_, i) => refresh(i, 100 + i)).slice(2));
    await evaluateSteps(evaluator, refresh(2, 102), refresh(3, 103));
    const outputs = [
      ...(await evaluator.writeOutputs([0, 1, 102, 103])),
      ...(await second.writeOutputs(plain.map((_, i) => 100 + i).slice(4))),
    ];
    expect((await client.decryptOutputs(header, outputs)).map(Number)).toEqual(plain);

    const modulus = Number(shapes.output[0].modulus);
    const squares = outputs.map((bytes, i) => {
      const sample = numbersIn(bytes, shapes.output[0]);
      const error = small.reduce((sum, bit, j) => sum - bit * sample[j], sample.at(-1)) / modulus - phaseOf(plain[i]);
      return (error - Math.round(error)) ** 2;
    });
    // So few samples know the deviation to 7%, so this allows five times that. One bit less would fail on shortint.
    const deviation = Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length);
    expect(margin / deviation).toBeGreaterThan(deviations / 1.35);
  });

  test("an input is noisy, and no noisier than the library's own", async () => {
    const [client, evaluator] = await Promise.all([openedEngine(header), openedEngine(header)]);
    await client.newSecret();
    await evaluator.readEvaluationKeys(new Uint8Array(bytesIn(shapes.evaluationKeys)).fill(255));
    const plaintexts = Array.from({ length: 400 }, () => [1n]);
    await evaluator.readInputs(numbered(await client.writeInputs(plaintexts)));
    const sums = { seeded: 0, usual: 0 };
    for (const [value, slots] of plaintexts.entries()) {
      await client.importCiphertext(0, await evaluator.exportCiphertext(value));
      await client.encrypt([{ value: 1, slots }]);
      sums.seeded += 4 ** -(await client.probe(0));
      sums.usual += 4 ** -(await client.probe(1));
    }
    expect(Math.abs(Math.log2(sums.seeded / sums.usual))).toBeLessThan(1);
    // Those keys are nonsense, and the engine computes with them all the same.
    await evaluateSteps(evaluator, refresh(2, 500));
    expect(await evaluator.writeOutputs([500])).toHaveLength(1);
  });

  test("a refusal names its cause, and leaves the keys as they were", async () => {
    const client = await openedEngine(header);
    await expect(client.writeEvaluationKeys()).rejects.toThrow(/no secret key/);
    await client.newSecret();
    const ones = (shape) => new Uint8Array(bytesIn(shape)).fill(255);
    await expect(client.readSecret(ones(shapes.secretKey))).rejects.toThrow(/spare bit is set in the secret key/);
    await expect(client.decryptOutputs(header, [ones(shapes.output)])).rejects.toThrow(/spare bit/);
    await expect(client.readEvaluationKeys(new Uint8Array())).rejects.toThrow(
      `${bytesIn(shapes.evaluationKeys)} bytes`,
    );
    await expect(client.writePublicKey()).rejects.toThrow(/no public key/);
    await expect(client.readPublicKey(new Uint8Array())).rejects.toThrow(/no public key/);
    await expect(client.readInputs(numbered(await client.writeInputs([[1n]])))).rejects.toThrow(/no evaluation keys/);
  });
});

test("two 64-bit integers on shortint take under 10 KB, and their keys under 35 MB", () => {
  const { input, evaluationKeys } = backendOf("tfhe-shortint").shapes;
  expect(128 * (4 + bytesIn(input))).toBeLessThan(10e3);
  expect(bytesIn(evaluationKeys)).toBeLessThan(35e6);
});
