/** The package's main export, on the real engines. installing.test.ts tries it from a tarball. */

import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { Client, CompileError, compile, Evaluator, run } from "../library/index.ts";

const PAY = `input EncInt[] hours in [0, 80] = {40, 38, 12};
input int[] rates = {7919, 31, 25};
int main() {
  EncInt total = 0;
  for (int i = 0; i < hours.size; i++) total += hours[i] * rates[i];
  print(total);
  print(rates.size);
  print(hours[0] * hours[1]);
}`;
const BITS = `input EncUint<3> a;
input EncFixed<3, 1> price;
input EncBool flag;
int main() { print(a + 1); print(flag ? -price : price); }`;
const REALS = `input EncDouble debt in [1e4, 9e4], income in [4e4, 9e4];
input EncDouble row in [-1, 1] = random(3);
int main() { print(debt / income); print_batched(row * 3, 3); }`;

async function partiesOf(request, placement) {
  const program = await compile(request, placement);
  const client = await Client.create(JSON.parse(JSON.stringify(program.interface)), placement);
  onTestFinished(() => client.close());
  const evaluator = await Evaluator.create(program.plan, await client.evaluationKeys(), placement);
  onTestFinished(() => evaluator.close());
  const ask = async (inputs) => client.decrypt(await evaluator.evaluate(await client.encrypt(inputs)));
  return { program, client, evaluator, ask };
}

const valuesOf = (outputs) => outputs.map(({ values }) => values);

test.each([
  ["seal-bfv", {}],
  ["seal-bgv", { runtime: "wasm", threads: 2 }],
  ["openfhe-bfv", {}],
  ["openfhe-bgv", {}],
  ["lattigo-bfv", { runtime: "wasm" }],
  ["lattigo-bgv", {}],
])("on %s with %j, one set of keys answers several queries", async (backend, placement) => {
  const { ask } = await partiesOf({ source: PAY, backend }, placement);
  expect(await ask({ hours: [80, 80, 1n] })).toEqual([
    { line: 6, values: [80 * 7919 + 80 * 31 + 25] },
    { line: 7, values: [3] },
    { line: 8, values: [6400] },
  ]);
  expect(valuesOf(await ask("Name;Hours\r\nAl;0\r\nBo;2\r\nCy;3\r\n"))).toEqual([[137], [3], [0]]);
});

test.each(["tfhe-shortint", "tfhe-boolean", "openfhe-cggi", "seal-bgv"])(
  "sized types go through on %s",
  async (backend) => {
    const { ask } = await partiesOf({ source: BITS, backend });
    expect(valuesOf(await ask({ a: 7, price: 2.75, flag: true }))).toEqual([[0], [-2.5]]);
  },
);

test.each(["seal-ckks", "openfhe-ckks", "lattigo-ckks"])(
  "on %s a real is right, and shows no noise",
  async (backend) => {
    const { ask } = await partiesOf({ source: REALS, backend });
    const [[ratio], row] = valuesOf(await ask({ debt: 42_000, income: 56_000, row: [0.25, 0, -1] }));
    expect([ratio, row]).toEqual([0.75, [0.75, 0, -3]]);
  },
);

describe("what each party gets", () => {
  test.each([
    [PAY, "seal-bfv", [{ hours: [0, 0, 0] }, { hours: [80, 79, 3] }]],
    [
      REALS,
      "lattigo-ckks",
      [
        { debt: 1e4, income: 9e4, row: [1, -1, 0.5] },
        { debt: 73_210, income: 4e4, row: [0, 0, 0] },
      ],
    ],
    [
      BITS,
      "tfhe-shortint",
      [
        { a: 0, flag: false },
        { a: 7, flag: true },
      ],
    ],
  ])("does not depend on the secrets (%#)", async (source, backend, secrets) => {
    const [first, second] = await Promise.all(
      secrets.map((inputs) => compile({ source, backend, options: { inputs } })),
    );
    expect(second).toEqual(first);
    expect(first.parameters.sizedFromValues).toBe(false);
  });

  test("leaves the constants out of the interface", async () => {
    const program = await compile({ source: PAY });
    expect(JSON.stringify(program.interface)).not.toMatch(/\b7919\b|rates|total/);
    expect(program.interface.inputs).toEqual([
      { name: "hours", type: "EncInt", isReal: false, shape: [3], range: [0, 80] },
    ]);
  });

  test("opens as it was stored at version 1", async () => {
    const stored = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
    const evaluator = await Evaluator.create(stored("plan-1.bin"), stored("keys-1.bin"));
    onTestFinished(() => evaluator.close());
    // Adding constants draws no randomness, so the reply is the stored one.
    expect(Buffer.from(await evaluator.evaluate(stored("request-1.bin")))).toEqual(stored("reply-1.bin"));

    const [client, owner] = await Promise.all(
      ["secret-1.bin", "public-1.bin"].map((name) =>
        Client.create(JSON.parse(stored("interface-1.json")), { key: stored(name) }),
      ),
    );
    onTestFinished(() => Promise.all([client.close(), owner.close()]));
    expect(valuesOf(await client.decrypt(stored("reply-1.bin")))).toEqual([[5], [42]]);
    expect(valuesOf(await client.decrypt(await evaluator.evaluate(await owner.encrypt({ x: 8 }))))).toEqual([
      [9],
      [42],
    ]);
  });
});

describe("wrong use names its cause", () => {
  test.each([
    ["input EncInt[] pay = {73210};\nint main() { print(pay[0]); }", /^1:\d+: .*`input EncInt\[\] pay in \[0, 100\]`/],
    ["input EncInt[][] m in [0, 9] = {{1}, {2, 3}}; int main() { print(m[0][0]); }", /one shape/],
    ["int main() { print(x); }", /^1:20: .*`x`/],
  ])("in %s", async (source, message) => {
    const error = await compile({ source }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(CompileError);
    expect([error.status, error.message]).toEqual(["invalid", expect.stringMatching(message)]);
  });

  test("in the inputs, and the client goes on", async () => {
    const { client, ask } = await partiesOf({ source: PAY });
    await expect(client.encrypt({ hours: [1, 81, 3] })).rejects.toThrow(
      "hours[1] is 81, outside its declared range of 0 to 80",
    );
    await expect(client.encrypt({ hours: [1, 2.5, 3] })).rejects.toThrow("holds whole numbers");
    await expect(client.encrypt({ hours: [1, 2] })).rejects.toThrow(
      "a list of 2, where the program was compiled for 3",
    );
    await expect(client.encrypt(undefined)).rejects.toThrow("no value for `hours`");
    const both = await Promise.all([ask({ hours: [1, 0, 0] }), ask({ hours: [0, 1, 0] })]);
    expect(both.map(([{ values }]) => values)).toEqual([[7919], [31]]);
  });

  test("in a message", async () => {
    const [ours, theirs] = [await partiesOf({ source: PAY }), await partiesOf({ source: PAY })];
    const other = await compile({ source: PAY.replace("80", "90") });
    const request = await ours.client.encrypt({ hours: [1, 2, 3] });
    await expect(theirs.evaluator.evaluate(request)).rejects.toThrow("a request under another client's keys");
    await expect(theirs.client.decrypt(await ours.evaluator.evaluate(request))).rejects.toThrow(
      "another client's keys",
    );
    await expect(ours.client.decrypt(request)).rejects.toThrow("This is a request, where a reply is needed");
    await expect(ours.evaluator.evaluate(request.subarray(0, -1))).rejects.toThrow("cut short");
    await expect(ours.evaluator.evaluate(new Uint8Array(9))).rejects.toThrow("not a request of FHE Playground");
    const keys = await ours.client.evaluationKeys();
    await expect(Evaluator.create(other.plan, keys)).rejects.toThrow("evaluation keys for another program");
    await expect(Evaluator.create(other.plan.with(200, other.plan[200] ^ 1), keys)).rejects.toThrow(
      "plan that is cut short or damaged",
    );
    await expect(Client.create(other)).rejects.toThrow("This is not an interface");
  });

  test("in an insecure interface", async () => {
    const weak = await compile({ source: PAY, options: { params: { security: "none", ringDegree: 1024 } } });
    await expect(Client.create(weak.interface)).rejects.toThrow("fall short of 128-bit security");
    await (await Client.create(weak.interface, { allowInsecure: true })).close();
  });

  test("after closing or aborting", async () => {
    const { client, evaluator } = await partiesOf({ source: PAY });
    const [request, abort] = [await client.encrypt({ hours: [1, 2, 3] }), new AbortController()];
    const control = { signal: abort.signal, onProgress: ({ type }) => type === "progress" && abort.abort() };
    await expect(evaluator.evaluate(request, control)).rejects.toMatchObject({ name: "AbortError" });
    await expect(evaluator.evaluate(request)).rejects.toThrow("This evaluator is closed, because a call was aborted");
    await client.close();
    await expect(client.evaluationKeys()).rejects.toThrow("This client is closed");
  });
});

test("run gives the report of the HTTP API, and tells its progress", async () => {
  const events = [];
  const report = await run({ source: PAY }, { onProgress: ({ type }) => events.push(type) });
  expect([report.status, report.outputs[0].values, events.at(-1)]).toEqual([
    "ok",
    [40 * 7919 + 38 * 31 + 12 * 25],
    "report",
  ]);
});
