/** Threads, pools of modules, and keys that outlive a run, on real engines. */

import { afterEach, expect, test } from "vitest";
import { compile, familyOf, operandsAt, operationCosts, sectionsOf } from "#dsl";
import { Engine, Keyring, prepareKeys, run } from "#runtime";
import { sizedProgram } from "../../dsl/test/generated.ts";
import { Batcher } from "../../wasm/runtime/batcher.ts";
import { nodeHost } from "../engines/host.ts";

const request = (body, options = {}, backend = "seal-bfv") => ({ source: `int main() { ${body} }`, backend, options });
const PRODUCTS =
  "EncInt a = 2, b = 3, sum; for (int i = 0; i < 40; i++) { EncInt p = (a + i) * b; print(p * p); sum += p; } print(sum);";

let keyring = new Keyring();
afterEach(() => {
  keyring.close();
  keyring = new Keyring();
});

/** The real host, which also keeps each engine that it starts. */
function recording(runtime, cores) {
  const [host, engines] = [nodeHost(runtime), []];
  const launch = async (...args) => {
    const connection = await host.launch(...args);
    engines.push(new Engine(connection));
    return connection;
  };
  return { ...host, cores, launch, engines };
}

test.each([1, 2, 5])("batches for %i lanes hold each operation once, and no lane waits for another", (laneCount) => {
  for (let seed = 0; seed < 10; seed++) {
    const { plan, backend, circuit } = compile(
      { source: sizedProgram(seed), backend: "tfhe-shortint" },
      { runtime: "native" },
    ).compiled;
    const { operations } = plan;
    const resultsOf = (index) =>
      Array.from(
        { length: operations.resultStarts[index + 1] - operations.resultStarts[index] },
        (_, i) => operations.resultStarts[index] + i,
      );
    const indices = [...operations.opcodes.keys()];
    const made = new Set(indices.filter((index) => operandsAt(operations, index).length === 0).flatMap(resultsOf));
    const batcher = new Batcher(
      plan,
      operationCosts(plan, familyOf(backend), "native"),
      sectionsOf(circuit),
      laneCount,
    );
    for (let lanes = batcher.nextBatch(100).lanes; lanes.length > 0; lanes = batcher.nextBatch(100).lanes) {
      expect(lanes.length).toBeLessThanOrEqual(laneCount);
      const fresh = lanes.flatMap((lane) => {
        const own = [];
        for (const index of lane) {
          expect(operandsAt(operations, index).every((value) => made.has(value) || own.includes(value))).toBe(true);
          own.push(...resultsOf(index));
        }
        return own;
      });
      expect(fresh.filter((value) => made.has(value))).toEqual([]);
      for (const value of fresh) made.add(value);
    }
    expect(made.size).toBe(operations.resultStarts.at(-1));
  }
});

test.each(["seal-bgv", "lattigo-bfv"])(
  "a pool of %s modules shares the work, and only the first has the secret key",
  async (backend) => {
    const host = recording("wasm", 3);
    const report = await run(request(PRODUCTS, { threads: 3, opt: 1 }, backend), host, { keyring });
    expect(report, JSON.stringify(report.diagnostics)).toMatchObject({ status: "ok", environment: { threads: 3 } });
    expect(host.engines).toHaveLength(3);
    const refusals = [];
    for (const engine of host.engines) {
      expect((await engine.usage()).liveValues).toBe(0);
      refusals.push(
        await engine.encrypt([]).then(
          () => "",
          ({ message }) => message,
        ),
      );
    }
    expect(refusals).toEqual(["", "this engine has no secret key", "this engine has no secret key"]);
  },
);

test("a pool makes new keys for each repeat, and can be probed", async () => {
  const options = { threads: 2, repeat: 2, probe: true };
  const report = await run(request("EncInt a = 2, b = 3; print(a * a); print(b * b);", options), recording("wasm", 2));
  expect(report).toMatchObject({ status: "ok", repeats: { length: 2 }, noise: { length: 6 } });
});

test("a short run in WebAssembly starts no helper unless it is asked to", async () => {
  const host = recording("wasm", 8);
  expect((await run(request("EncInt a = 2, b = 3; print(a * a); print(b * b);"), host)).environment.threads).toBe(1);
  expect(host.engines).toHaveLength(1);
});

test("a second run takes the keys of the first, says so, and keeps their cost", async () => {
  const host = recording("native", 2);
  const runOf = (body, modulus) => run(request(`EncInt a = 2, b = 3; ${body}`, { modulus }), host, { keyring });
  const [first, second] = [await runOf("print(a * b);", 17), await runOf("print(b * a);", 17)];
  expect(first.keysReused).toBeUndefined();
  expect(second).toMatchObject({ status: "ok", keysReused: true, timings: { keygenMs: first.timings.keygenMs } });
  expect(host.engines).toHaveLength(1);
  expect(await runOf("print(a * b);", 65537)).not.toHaveProperty("keysReused");
  await expect(host.engines[0].usage(), "the engine of the old keys is stopped").rejects.toThrow();
});

test("keys that were made ahead serve the run, and others that are under way are stopped", async () => {
  const [host, wanted] = [recording("native", 2), request("EncInt a = 2; print(a * a);")];
  prepareKeys({ ...wanted, backend: "openfhe-cggi" }, host, keyring);
  prepareKeys(wanted, host, keyring);
  expect(await run(wanted, host, { keyring })).toMatchObject({ status: "ok", keysReused: true });
  const alive = await Promise.all(
    host.engines.map((engine) =>
      engine.usage().then(
        () => true,
        () => false,
      ),
    ),
  );
  expect(alive.filter(Boolean)).toHaveLength(1);
});

test("keys are not kept from a cancelled run, or past the keyring's room", async () => {
  const [host, wanted, cancellation] = [recording("native", 2), request(PRODUCTS), new AbortController()];
  const onEvent = ({ phase }) => phase === "evaluate" && cancellation.abort();
  expect((await run(wanted, host, { keyring, onEvent, signal: cancellation.signal })).status).toBe("cancelled");
  expect(await run(wanted, host, { keyring })).not.toHaveProperty("keysReused");
  const tiny = new Keyring(1);
  await run(wanted, host, { keyring: tiny });
  expect(await run(wanted, host, { keyring: tiny })).not.toHaveProperty("keysReused");
});
