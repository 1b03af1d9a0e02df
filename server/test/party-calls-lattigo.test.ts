/** Lattigo's engine makes its seeded keys and inputs itself, so they are held here to those that the library makes. */

import { describe, expect, test } from "vitest";
import { backendOf, bytesIn, compile, Opcode, shapesOf } from "#dsl";
import { evaluateSteps, numbered, openedEngine } from "./opened-engine.ts";

function headerOf(backend, body, params = {}) {
  const source = `input ${backend === "lattigo-ckks" ? "EncDouble" : "EncInt"} x in [-1, 1] = random(4);
    int main() { ${body}; print_batched(x, 4); }`;
  return compile({ source, backend, options: { params } }, { runtime: "native" }).compiled.plan.header;
}

/** An output that has not been through the plan still has all its primes. */
const atFirstLevel = (header) => ({ ...header, ring: { ...header.ring, levels: header.ring.levels.slice(0, 1) } });

const DEEP = "for (int i = 0; i < 5; i++) x = x * x; rotate_left(x, 1)";
const HYBRID = { ringDegree: 4096, security: "none", keySwitchDigits: 2 };
const ROW = [1n, 2n, 3n, 4n];
const SQUARE_AND_ROTATE = [
  [Opcode.multiply, [0, 0], 1],
  [Opcode.relinearize, [1], 2],
  [Opcode.rotate, [2], 3, [1]],
  [Opcode.rotate, [0], 4, [1]],
];

async function parties(header, runtime = "native") {
  const [client, evaluator] = [await openedEngine(header), await openedEngine(header, runtime)];
  await client.newSecret();
  await evaluator.readEvaluationKeys(await client.writeEvaluationKeys());
  return { client, evaluator };
}

async function budgetOf(value, holder, client) {
  await client.importCiphertext(99, await holder.exportCiphertext(value));
  return client.probe(99);
}

describe.each([
  ["lattigo-bgv", {}],
  ["lattigo-bfv", HYBRID],
])("%s with %o", (backend, params) => {
  const header = headerOf(backend, DEEP, params);

  test("keys and inputs have the noise of the library's own", async () => {
    const [{ client, evaluator }, owner, usual] = await Promise.all([
      parties(header),
      openedEngine(header),
      openedEngine(header),
    ]);
    await usual.keygen();
    await usual.encrypt([{ value: 0, slots: ROW }]);
    await evaluateSteps(usual, ...SQUARE_AND_ROTATE);
    await owner.readPublicKey(await client.writePublicKey());
    await evaluator.readInputs(numbered(await owner.writeInputs([ROW]), true));
    await evaluateSteps(evaluator, ...SQUARE_AND_ROTATE);
    for (const value of [0, 3, 4])
      expect(Math.abs((await budgetOf(value, evaluator, client)) - (await usual.probe(value)))).toBeLessThan(1.2);

    // The largest of thousands of Gaussians of deviation 3.2 is above 8, and the sampler stops at 19.
    await evaluator.readInputs(numbered(await client.writeInputs([[0n]])));
    const { primes, plainModulus } = header.ring;
    const room = primes.reduce((bits, prime) => bits + Math.log2(Number(prime)), -Math.log2(2 * Number(plainModulus)));
    const budget = await budgetOf(0, evaluator, client);
    expect(2 ** (room - budget)).toBeGreaterThan(8);
    expect(2 ** (room - budget)).toBeLessThan(19.5);
    expect(budget).toBeGreaterThan(await usual.probe(0));
  });

  test("a module passes on the keys and the inputs that it has read", async () => {
    const [{ client, evaluator }, second] = await Promise.all([parties(header, "wasm"), openedEngine(header)]);
    await evaluator.readInputs(numbered(await client.writeInputs([ROW])));
    await second.importKeys(await evaluator.exportKeys());
    await second.importCiphertext(0, await evaluator.exportCiphertext(0));
    await evaluateSteps(second, ...SQUARE_AND_ROTATE);
    await expect(second.writeOutputs([1])).rejects.toThrow(/not relinearised/);
    await evaluator.importCiphertext(3, await second.exportCiphertext(3));
    const outputs = await evaluator.writeOutputs([3]);
    const [slots] = await client.decryptOutputs(atFirstLevel(header), outputs);
    expect(slots.slice(0, 4)).toEqual([4n, 9n, 16n, 1n]);
  });
});

test("the digits of a key share no seed, and the hybrid case has several primes in each", async () => {
  const header = headerOf("lattigo-bfv", DEEP, HYBRID);
  expect(header.ring.specialPrimes.length).toBeGreaterThan(1);
  const client = await openedEngine(header);
  await client.newSecret();
  const all = Buffer.concat([await client.writeEvaluationKeys(), await client.writePublicKey()]);
  const size = bytesIn(shapesOf(backendOf(header.backend), header).shared.publicKey);
  const seeds = Array.from({ length: all.length / size }, (_, i) => all.toString("hex", i * size, i * size + 32));
  expect([seeds.length, new Set(seeds).size]).toEqual([5, 5]);
});

test.each(["lattigo-bgv", "lattigo-ckks"])("%s takes no bytes for a plan without keys", async (backend) => {
  const header = headerOf(backend, "x = x + x");
  const [{ client, evaluator }, owner] = await Promise.all([parties(header), openedEngine(header)]);
  expect(await client.writeEvaluationKeys()).toHaveLength(0);
  await owner.readPublicKey(await client.writePublicKey());
  for (const writer of [client, owner]) {
    const inputs = await writer.writeInputs([backend === "lattigo-ckks" ? ROW.map(Number) : ROW]);
    await evaluator.readInputs(numbered(inputs, writer === owner));
    await evaluateSteps(evaluator, [Opcode.add, [0, 0], 1]);
    const [slots] = await client.decryptOutputs(atFirstLevel(header), await evaluator.writeOutputs([1]));
    expect(slots.map((slot) => Math.round(Number(slot) * 100) / 100)).toEqual([2, 4, 6, 8]);
  }
});

test("a refusal names its cause, and leaves the keys as they were", async () => {
  const header = atFirstLevel(headerOf("lattigo-bgv", DEEP));
  const [{ client, evaluator }, shapes] = [await parties(header), shapesOf(backendOf(header.backend), header)];
  const ones = (shape) => new Uint8Array(bytesIn(shape)).fill(255);
  await expect(client.readSecret(ones(shapes.secretKey))).rejects.toThrow(/out of range in the secret key/);
  await expect(client.readPublicKey(ones(shapes.shared.publicKey))).rejects.toThrow(/out of range in the public key/);
  await expect(client.readEvaluationKeys(ones(shapes.evaluationKeys))).rejects.toThrow(/out of range in the eval/);
  await expect(evaluator.writeEvaluationKeys()).rejects.toThrow(/no secret key/);
  await expect(evaluator.writePublicKey()).rejects.toThrow(/no secret key/);
  const inputs = numbered(await client.writeInputs([ROW]));
  await expect(client.readInputs(inputs)).rejects.toThrow(/no evaluation keys/);
  await evaluator.readInputs(inputs);

  const [output] = await evaluator.writeOutputs([0]);
  const factorBytes = bytesIn(shapes.output.slice(0, 1));
  const decrypting = (bytes) => client.decryptOutputs(header, [bytes]);
  await expect(decrypting(Uint8Array.from(output).fill(0, 0, factorBytes))).rejects.toThrow(/factor .* zero/);
  await expect(decrypting(output.subarray(1))).rejects.toThrow(`must have ${output.length} bytes`);
  expect((await decrypting(output))[0].slice(0, 4)).toEqual(ROW);
});

test("a plan that bootstraps is not private", async () => {
  const header = headerOf("lattigo-ckks", "for (int i = 0; i < 10; i++) x = x * 0.999 + 0.001", { bootstrap: "on" });
  expect(header.keys.bootstrapping).toBe(true);
  await expect((await openedEngine(header)).newSecret()).rejects.toThrow(/bootstraps/);
});
