import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { ensure, fingerprint, recipeFor } from "#engines";
import { EngineBuilder } from "../engines/builder.ts";
import { describeProgress } from "../engines/host.ts";

const cache = mkdtempSync(join(tmpdir(), "fhe-cache-"));
vi.stubEnv("FHE_PLAYGROUND_CACHE", cache);
afterAll(() => rmSync(cache, { recursive: true }));

function step(name, script, more = {}) {
  const build = vi.fn((_directory, shell) => shell.run(process.execPath, ["-e", script]));
  return { name, activity: `Making ${name}`, settings: script, build, ...more };
}

test("a step is built once, however many ask at once, and again when what it needs changes", async () => {
  const first = step("engine", "", { needs: [step("library", "1")] });
  await Promise.all([ensure(first, () => {}), ensure(first, () => {})]);
  await ensure(first, () => {});
  expect(first.build).toHaveBeenCalledOnce();
  expect(fingerprint(step("engine", "", { needs: [step("library", "2")] }))).not.toBe(fingerprint(first));
  expect(fingerprint({ ...first, sources: ["lattigo"] })).not.toBe(fingerprint({ ...first, sources: ["cpp"] }));
});

test("builds go SEAL's module first, show progress, and outlive one that fails", async () => {
  const recipes = {
    seal: step("seal", "console.log('[3/7] compiling')"),
    lattigo: step("lattigo", "console.error('no space left'); process.exit(3)"),
    tfhe: step("tfhe", ""),
    openfhe: "It is not installed.",
  };
  const [builder, changes] = [new EngineBuilder(undefined, ({ library }) => recipes[library]), []];
  builder.onChange((id, state) => changes.push({ ...id, ...state }));
  expect(await builder.buildAll()).toBe(false);
  const detail = expect.stringMatching(/^Making seal \(3\/7[,)]/);
  expect(changes.find(({ detail }) => detail.includes("/"))).toEqual({
    library: "seal",
    runtime: "wasm",
    state: "building",
    detail,
  });
  const engines = Object.fromEntries(builder.availability().map(({ id, engines }) => [id, engines.wasm]));
  expect(engines).toMatchObject({
    "seal-bfv": { state: "ready" },
    "lattigo-bfv": { state: "failed", detail: expect.stringMatching(/status 3.\nno space left\nThe full log/) },
    "openfhe-bfv": { state: "unavailable", detail: "It is not installed." },
    "tfhe-boolean": { state: "ready" },
  });
});

test("a step that says nothing still reports how long it has taken", async () => {
  const reports = [];
  const build = () => expect.poll(() => reports.at(-1), { timeout: 60_000 }).toMatch(/^Making silent \(\d+ s\)$/);
  await ensure(step("silent", "", { build }), (progress) => reports.push(describeProgress(progress)));
  expect(reports[0]).toBe("Making silent");
});

test("a prefix that holds no OpenFHE is named as the cause", () => {
  vi.stubEnv("OPENFHE_WASM_PREFIX", cache);
  expect(recipeFor({ library: "openfhe", runtime: "wasm" })).toMatch(/OPENFHE_WASM_PREFIX names no installation/);
});
