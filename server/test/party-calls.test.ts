/** The engines' calls for parties that do not trust each other, on every backend and across both runtimes. */

import { describe, expect, onTestFinished, test } from "vitest";
import {
  bytesIn,
  compile,
  ENCRYPTED_BACKENDS,
  inputOperations,
  isInRange,
  plaintextOf,
  printedValues,
  shapesOf,
  wiresOf,
} from "#dsl";
import { recipeFor } from "#engines";
import { Pool, Scheduler } from "#runtime";
import { nodeHost } from "../engines/host.ts";

const rotating = (type) => ({
  source: `input ${type} x in [-9, 9] = random(3), y in [-9, 9];
    int main() { ${type} z = x * y * x + 2; rotate_left(z, 1); print_batched(z, 2); }`,
  inputs: [[1, -2, 3], 5],
  expected: [22, 47],
});
const CASES = {
  integers: rotating("EncInt"),
  reals: rotating("EncDouble"),
  bits: { source: "input EncUint<2> a, b; int main() { print(a - b); }", inputs: [3, 1], expected: [2] },
};

describe.each(ENCRYPTED_BACKENDS)("$id", (backend) => {
  const { library, family, scheme } = backend;
  const { source, inputs, expected } = CASES[family === "bits" ? "bits" : scheme === "ckks" ? "reals" : "integers"];
  const { plan } = compile({ source, backend: backend.id }, { runtime: "native", isPrivate: true }).compiled;
  const [{ header }, shapes] = [plan, shapesOf(backend, plan.header)];
  const scalar = (value) => (Array.isArray(value) ? value.map(scalar) : scheme === "ckks" ? value : BigInt(value));
  const plaintexts = inputOperations(plan).map((index) => plaintextOf(plan, index, scalar(inputs)));
  const browser = typeof recipeFor({ library, runtime: "wasm" }) === "string" ? "native" : "wasm";

  async function opened(runtime) {
    const pool = new Pool(() => nodeHost(runtime).launch(library, () => {}));
    onTestFinished(() => pool.close());
    await pool.startClient();
    await pool.client.open(header, 1);
    return pool;
  }

  function shaped(bytes, shape) {
    expect([bytes.length, isInRange(bytes, shape)]).toEqual([bytesIn(shape), true]);
    return bytes;
  }

  async function answer(evaluator, reader, ciphertexts, isShared) {
    const numbers = inputOperations(plan).map((index) => plan.operations.resultStarts[index]);
    await evaluator.client.readInputs(ciphertexts.map((bytes, i) => ({ value: numbers[i], isShared, bytes })));
    const outputs = [];
    const deliver = async (references) => outputs.push(...(await evaluator.client.writeOutputs(references)));
    const job = { plan, backend, runtime: "native", threads: 1, hoists: true, sections: new Int32Array(1e5) };
    await new Scheduler(evaluator, job, { now: () => 0, progress() {}, deliver }).run();
    expect((await evaluator.client.usage()).liveValues).toBe(0);
    for (const bytes of outputs) shaped(bytes, shapes.output);
    const [slots, wires] = [await reader.decryptOutputs(header, outputs), wiresOf(plan.outputs[0])];
    const values = printedValues(plan, plan.outputs[0], (wire) => slots[wires.indexOf(wire)]);
    expect(values.map((value) => Math.round(Number(value) * 1000) / 1000)).toEqual(expected);
  }

  test("a secret that is stored serves a module, whose ciphertexts a native evaluator takes", async () => {
    // Keys on bits take a module several seconds.
    const [{ client: maker }, { client }, evaluator] = await Promise.all(
      [family === "bits" ? "native" : browser, browser, "native"].map(opened),
    );
    await expect(maker.writeInputs(plaintexts)).rejects.toThrow(/key/);
    await client.readSecret(shaped(await maker.newSecret(), shapes.secretKey));
    const keys = shaped(await maker.writeEvaluationKeys(), shapes.evaluationKeys);
    await expect(evaluator.client.readEvaluationKeys(keys.subarray(1))).rejects.toThrow();
    await evaluator.client.readEvaluationKeys(keys);
    await expect(evaluator.client.writeInputs(plaintexts)).rejects.toThrow(/key/);

    const [first, second] = [await client.writeInputs(plaintexts), await client.writeInputs(plaintexts)];
    const seeds = [...first, ...second].map((bytes) => `${shaped(bytes, shapes.input).subarray(0, 16)}`);
    expect(new Set(seeds).size, "every ciphertext has a seed of its own").toBe(seeds.length);
    await answer(evaluator, client, first, false);

    const reading = (bytes) => evaluator.client.readInputs([{ value: 0, isShared: false, bytes }]);
    await expect(reading(first[0].subarray(1))).rejects.toThrow();
    await expect(reading(Uint8Array.of(...first[0].subarray(0, 1000), 0))).rejects.toThrow();
    if (!shapes.shared) return;
    await expect(reading(new Uint8Array(first[0].length).fill(255))).rejects.toThrow();

    const { client: owner } = await opened(browser);
    await owner.readPublicKey(shaped(await client.writePublicKey(), shapes.shared.publicKey));
    const shared = (await owner.writeInputs(plaintexts)).map((bytes) => shaped(bytes, shapes.shared.input));
    await answer(evaluator, maker, shared, true);
    await expect(owner.decryptOutputs(header, [new Uint8Array(bytesIn(shapes.output))])).rejects.toThrow(/key/);
  });
});
