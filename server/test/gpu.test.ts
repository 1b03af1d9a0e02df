/** `--runtime gpu`, as far as it can be tried without a card. TFHE-rs then evaluates the waves on the processor. */

import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { compile, Opcode } from "#dsl";
import { findCard, packageRoot } from "#engines";
import { LocalCounterpart, PrivateSession } from "#private";
import { spawnSync } from "../../e2e/children.ts";
import { nodeHost } from "../engines/host.ts";
import { queueNameOf } from "../queue/redis/connection.ts";
import { canRun } from "../running/runner.ts";
import { evaluateSteps, openedEngine } from "./opened-engine.ts";
import { serve, temporaryFolder } from "./serving.ts";

const hasCard = typeof findCard() !== "string";
const backend = "tfhe-shortint";
const source = `input EncUint<4>[] a = {13, 2, 7};
input EncUint<4> b = 6;
int main() { for (int i = 0; i < 3; i++) { print(a[i] - b); print(!(a[i] > b)); } }`;

/** Without a card, the native engine takes the card's place: it has the same code for waves. */
const engineRuntime = hasCard ? "gpu" : "native";

test("a private run for a card has its parameter set and its keys, and goes wave by wave", async () => {
  const host = { ...nodeHost("gpu"), launch: nodeHost(engineRuntime).launch };
  const session = new PrivateSession(new LocalCounterpart(host));
  const report = await session.run({ source, backend }, host).finally(() => session.close());
  expect(report, JSON.stringify(report.diagnostics)).toMatchObject({
    status: "ok",
    runtime: "gpu",
    parameters: { parameterSet: expect.stringContaining("GPU_MULTI_BIT_GROUP_4"), lweDimension: 920 },
    outputs: [7, 0, 12, 1, 1, 0].map((value) => ({ values: [value] })),
  });
});

test("a wave mixes sums of any length, weights and tables, and its rows are used again", async () => {
  const { header } = compile({ source, backend }, { runtime: "gpu" }).compiled.plan;
  const engine = await openedEngine(header, engineRuntime);
  await engine.keygen();
  const digits = [1, 2, 3];
  await engine.encrypt(digits.map((digit, value) => ({ value, slots: [BigInt(digit)] })));
  const tableOf = (entry) => Array.from({ length: 16 }, (_, index) => entry(index) % 16);
  const [square, successor] = [tableOf((x) => x * x), tableOf((x) => x + 1)];
  await evaluateSteps(
    engine,
    [Opcode.lookup, [2], 10, [0, 1, 1, ...square]],
    [Opcode.lookup, [0, 1, 2], 11, [4, 2, -1, 3, 1, ...successor]],
    [Opcode.combine, [1, 0], 12, [9, -3, 2]],
    [Opcode.lookup, [1, 2], 13, [0, 2, 1, 1, ...square]],
    [Opcode.lookup, [2, 1], 14, [0, 2, -2, 1, ...successor]],
    // This one reads the wave before, and so starts another.
    [Opcode.lookup, [10, 14], 15, [0, 1, 1, 1, ...successor]],
  );
  const decrypted = async (...values) => (await engine.decrypt(values)).map(({ slots }) => Number(slots[0]));
  expect(await decrypted(10, 11, 12, 13, 14, 15)).toEqual([9, 14, 5, 1, 3, 13]);
  await engine.free([10, 11, 12, 13, 14]);
  await evaluateSteps(engine, [Opcode.combine, [15, 2], 20, [0, 1, -1]]);
  expect(await decrypted(0, 1, 2, 15, 20)).toEqual([...digits, 13, 10]);
  expect((await engine.usage()).liveValues).toBe(5);
  await expect(evaluateSteps(engine, [Opcode.combine, [10], 21, [0, 1]])).rejects.toThrow(/no ciphertext 10/);
  await expect(evaluateSteps(engine, [Opcode.lookup, [0], 21, [0, 1, 2, ...square]])).rejects.toThrow(/one table/);
});

test("a card runs one backend, which auto takes, and has no estimate until its rates are fitted", () => {
  const summaryOf = (id) => compile({ source, backend: id }, { runtime: "gpu" }).summary;
  expect(summaryOf("seal-bfv").diagnostics.at(-1).message).toMatch(/^A GPU runs only tfhe-shortint\./);
  expect(summaryOf("auto")).toMatchObject({ status: "ok", backend });
  expect(summaryOf(backend).estimate).toBeUndefined();
});

/** Runs the command on a machine whose `nvidia-smi` and `nvcc` are these scripts. Nothing is built or encrypted. */
function commandWith(scripts, ...args) {
  const folder = temporaryFolder();
  for (const [name, script] of Object.entries(scripts))
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  writeFileSync(join(folder, "program.t2"), source);
  const env = { ...process.env, PATH: [folder, process.env.PATH].join(delimiter) };
  return spawnSync(process.execPath, [join(packageRoot, "server", "bin.js"), ...args], { env, cwd: folder }).stdout;
}

const CARD = { "nvidia-smi": "echo 'Test card, 9.0'", nvcc: "echo 'release 12.8'" };

test.runIf(process.platform === "linux")("the commands say what a machine lacks for a GPU, and name its card", () => {
  const onCard = ["program.t2", "--backend", backend, "--runtime", "gpu", "--json"];
  expect(commandWith({ "nvidia-smi": "exit 9" }, "backends")).toMatch(/needs an NVIDIA card and its driver/);
  expect(JSON.parse(commandWith({ "nvidia-smi": "exit 9" }, "run", ...onCard)).status).toBe("unsupported");
  expect(commandWith({ ...CARD, nvcc: "exit 1" }, "backends")).toMatch(/has a card \(Test card\), but no `nvcc`/);
  expect(commandWith(CARD, "backends")).toMatch(/^tfhe-shortint .* built on first use$/m);
  expect(JSON.parse(commandWith(CARD, "compile", ...onCard)).environment.gpu).toBe("Test card");
});

test("a run for a card goes only to a runner that has one", () => {
  const runnerWith = (state) => ({ engines: { tfhe: { state: "ready" }, gpu: { state } } });
  const onCard = { backend, runtime: "gpu" };
  expect(["ready", "unavailable"].map((state) => canRun(runnerWith(state), onCard))).toEqual([true, false]);
  expect(canRun(runnerWith("unavailable"), { backend })).toBe(true);
  expect([onCard, { backend }].map(queueNameOf)).toEqual(["gpu", "tfhe"]);
});

test.skipIf(hasCard)(
  "a server without a card does not offer one, and refuses a run for it with the reason",
  async () => {
    const { api } = await serve();
    const listed = (await (await api.call("api/backends")).json()).filter(({ engines }) => engines.gpu);
    expect(listed).toMatchObject([{ id: backend, engines: { gpu: { state: "unavailable", detail: findCard() } } }]);
    expect(listed[0].runtimes).not.toContain("gpu");
    expect(await api.run({ source, backend, runtime: "gpu" })).toMatchObject({
      status: "unsupported",
      runtime: "gpu",
      diagnostics: [{ message: findCard() }],
    });
  },
);
