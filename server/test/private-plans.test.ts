/** What the compiler does for private plans, on the real engines: small replies, masks, public lists and rooms. */

import { expect, onTestFinished, test } from "vitest";
import { compile as compileFor, interfaceOf, writePlan } from "#dsl";
import { Client, compile, Evaluator } from "../library/index.ts";

const LIBRARIES = ["seal", "openfhe", "lattigo"];
const INTEGER_BACKENDS = LIBRARIES.flatMap((name) => [`${name}-bfv`, `${name}-bgv`]);
const REAL_BACKENDS = LIBRARIES.map((name) => `${name}-ckks`);

async function closing(opening) {
  const party = await opening;
  onTestFinished(() => party.close());
  return party;
}

async function answer(program, holder, requests) {
  const evaluator = await closing(Evaluator.create(program.plan, await holder.evaluationKeys(), { threads: 2 }));
  return evaluator.evaluate(requests);
}

async function ask(source, backend, inputs, options = {}) {
  const program = await compile({ source, backend, options });
  const client = await closing(Client.create(program.interface));
  const outputs = await client.decrypt(await answer(program, client, await client.encrypt(inputs)));
  return outputs.map(({ values }) => values);
}

const near = (prints, digits) => prints.map((values) => values.map((value) => expect.closeTo(value, digits)));

test.each(INTEGER_BACKENDS)("on %s a reply decrypts with the fewest primes", async (backend) => {
  const source = "input EncInt x in [0, 999], y in [0, 999]; int main() { print(x); print(x * y * x + 1); }";
  for (const opt of [0, 2])
    expect(await ask(source, backend, { x: 999, y: 998 }, { opt })).toEqual([[999], [996004999]]);
});

test.each([...INTEGER_BACKENDS, ...REAL_BACKENDS])("on %s public lists and masks give the answer", async (backend) => {
  const type = backend.endsWith("ckks") ? "EncDouble" : "EncInt";
  const source = `${type} w = {4, -5, 6}; input ${type} x in [0, 9] = random(3);
    int main() { print_batched(w, 3); print_batched(x * w + x * x, 2); print(sum_slots(x * w, 3)); print(sum_slots(w, 2)); }`;
  expect(await ask(source, backend, { x: [9, 2, 7] })).toEqual(near([[4, -5, 6], [117, -6], [68], [-1]], 2));
});

test.each(["seal-bfv", "lattigo-bgv", "tfhe-boolean"])("on %s a public list has bits", async (backend) => {
  const source = "input EncUint<2> x = random(3); int main() { EncUint<2> w = {3, 1, 2}; print_batched(x ^ w, 2); }";
  expect(await ask(source, backend, { x: [1, 1, 0] })).toEqual([[2, 0]]);
});

test.each([...INTEGER_BACKENDS, ...REAL_BACKENDS])("on %s a record is scored with few keys", async (backend) => {
  const type = backend.endsWith("ckks") ? "EncDouble" : "EncInt";
  const source = `input ${type}[] x in [-4, 4] = random(30);
    int main() { ${type} s; for (int i = 0; i < x.size; i++) s += x[i] * (i - 11) ${type === "EncInt" ? "" : "/ 16.0"}; print(s); }`;
  const x = Array.from({ length: 30 }, (_, i) => (i % 9) - 4);
  const score = x.reduce((sum, value, i) => sum + value * (i - 11), 0) / (type === "EncInt" ? 1 : 16);
  expect(await ask(source, backend, { x }, { params: { network: 10 } })).toEqual(near([[score]], 3));
});

function forRoom(source, backend, room) {
  const { compiled } = compileFor({ source, backend }, { runtime: "native", room });
  const itsInterface = interfaceOf(compiled);
  return { interface: itsInterface, plan: writePlan(compiled.plan, itsInterface, true) };
}

const MEAN = `input EncDouble[] a in [0, 100];
  int main() { EncDouble m, q; for (int i = 0; i < a.size; i++) { m += a[i]; q += a[i] * a[i]; } print(m / a.size); print(q / a.size); }`;
const VOTE = `input EncInt[] a in [0, 2];
  int main() { EncInt[] t = new EncInt[3]; for (int i = 0; i < a.size; i++) t[a[i]]++; print(t[0]); print(t[2]); }`;

test.each([...INTEGER_BACKENDS, ...REAL_BACKENDS])("on %s a room computes for those who came", async (backend) => {
  const [source, capacity] = [backend.endsWith("ckks") ? MEAN : VOTE, 32];
  const opened = forRoom(source, backend, { capacity });
  const holder = await closing(Client.create(opened.interface));
  const phone = await closing(Client.create(opened.interface, { key: await holder.publicKey() }));
  const requests = await Promise.all([2, 0, 2].map((a) => phone.encrypt({ a }, { as: "participant" })));
  for (const [present, mean, vote] of [
    [1, [[2], [4]], [[0], [1]]],
    [3, [[4 / 3], [8 / 3]], [[1], [2]]],
  ]) {
    const closed = forRoom(source, backend, { capacity, present });
    const reader = await closing(Client.create(closed.interface, { key: await holder.secretKey() }));
    const outputs = await reader.decrypt(await answer(closed, holder, requests.slice(0, present)));
    expect(outputs.map(({ values }) => values)).toEqual(near(source === MEAN ? mean : vote, 3));
  }
});
