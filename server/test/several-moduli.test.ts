/** Results past one plaintext modulus, on the real engines. */

import { expect, onTestFinished, test } from "vitest";
import { Client, compile, Evaluator, run } from "../library/index.ts";
import { school } from "./rooms.ts";

const CENTS = Array.from({ length: 40 }, (_, i) => (i % 3 ? 1n : -1n) * (50_000_000n - 1_234_567n * BigInt(i)));
const VARIANCE = `input EncInt[] cents in [-50000000, 50000000] = {${CENTS}};
int main() {
  EncInt sum, squares;
  for (int i = 0; i < cents.size; i++) { sum += cents[i]; squares += cents[i] * cents[i]; }
  print(sum * sum - cents.size * squares - 1234567890123);
  print(sum);
}`;
const SUM = CENTS.reduce((sum, value) => sum + value);
const SQUARES = CENTS.reduce((sum, value) => sum + value * value, 0n);
const ANSWERS = [`${SUM * SUM - 40n * SQUARES - 1234567890123n}`, `${SUM}`];

const textsOf = (outputs) => outputs.flatMap(({ values }) => values.map(String));

test.each([
  ["seal-bfv", {}],
  ["seal-bgv", {}],
  ["openfhe-bfv", {}],
  ["openfhe-bgv", {}],
  ["lattigo-bfv", {}],
  ["lattigo-bgv", {}],
])("on %s with %j, a variance's numerator is exact in a benchmark run", async (backend, placement) => {
  const report = await run({ source: VARIANCE, backend, options: { threads: 2, repeat: 2 } }, placement);
  expect(report.parameters.plainModuli.length).toBeGreaterThan(1);
  expect([report.status, textsOf(report.outputs)]).toEqual(["ok", ANSWERS]);
});

test.each([
  ["seal-bgv", { runtime: "wasm", threads: 2 }],
  ["openfhe-bgv", {}],
  ["lattigo-bfv", {}],
])("on %s with %j, two owners get the product of their 32-bit secrets", async (backend, placement) => {
  const source = "input EncInt a in [-3037000499, 0], b in [0, 3037000499]; int main() { print(a * b - 7); }";
  const program = await compile({ source, backend, owners: { ann: ["a"], bo: ["b"] } }, placement);
  const holder = await Client.create(program.interface, placement);
  onTestFinished(() => holder.close());
  const other = await Client.create(program.interface, { ...placement, key: await holder.publicKey() });
  onTestFinished(() => other.close());
  const evaluator = await Evaluator.create(program.plan, await holder.evaluationKeys(), placement);
  onTestFinished(() => evaluator.close());
  const reply = await evaluator.evaluate([
    await holder.encrypt({ a: -3037000499 }, { as: "ann" }),
    await other.encrypt({ b: 3037000493 }, { as: "bo" }),
  ]);
  const restored = await Client.create(program.interface, { ...placement, key: await holder.secretKey() });
  onTestFinished(() => restored.close());
  expect(textsOf(await restored.decrypt(reply))).toEqual([`${-3037000499n * 3037000493n - 7n}`]);
});

test("a room that is not full gets a sum of squares past 64 bits", async () => {
  const source = `input EncUint<40>[] pay = {0};
    int main() { EncUint<96> q; for (int i = 0; i < pay.size; i++) q += (EncUint<80>) pay[i] * pay[i]; print(q); }`;
  const [{ open, student }, pays] = [await school(), [2 ** 40 - 1, 987654321987, 3]];
  const room = await open({ source, backend: "seal-bgv" }, 5);
  for (const pay of pays) await room.answer(await student(), await room.encrypt({ pay }));
  await room.close();
  expect(await room.decrypt()).toEqual([`${pays.reduce((sum, pay) => sum + BigInt(pay) ** 2n, 0n)}`]);
});
