import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { packageRoot } from "#engines";
import { run } from "#runtime";
import { checkedStudy, noResults, runStudy, sameParametersFor } from "#studies";
import { spawn } from "../../e2e/children.ts";
import { perfCounts } from "../engines/counters.ts";
import { nodeHost, nodeMachine } from "../engines/host.ts";
import { commandLine } from "./command-line.ts";

const { cli, cwd } = commandLine();
const env = { XDG_DATA_HOME: cwd };
const POWERS = JSON.parse(readFileSync(join(packageRoot, "workloads/test/fixtures/study-1.json"), "utf8"));
writeFileSync(join(cwd, "powers.json"), JSON.stringify(POWERS));
writeFileSync(join(cwd, "gate.t2"), "int main() { EncBool a = true, b = true; print(a & b); }");

async function watched(start, stopAfter = Number.POSITIVE_INFINITY) {
  const [ran, parameters, stop] = [[], [], new AbortController()];
  const results = await runStudy(start, {
    signal: stop.signal,
    sameParametersFor,
    onStart() {},
    onResults: ({ samples }) => samples.length >= stopAfter && stop.abort(),
    async run(request, runtime) {
      ran.push(`${request.backend.split("-")[0]} ${request.options.defines.N}`);
      const report = await run(request, nodeHost(runtime));
      parameters.push(report.parameters);
      return report;
    },
  });
  return { ran, parameters, results };
}

test("a study warms up, has its backends take turns with the same parameters, and resumes", async () => {
  const round = ["seal 1", "lattigo 1", "seal 4", "lattigo 4"];
  const first = await watched(noResults(checkedStudy({ ...POWERS, repeats: 2 }), "small", "native", nodeMachine()), 5);
  expect(first.ran).toEqual(["seal 1", "seal 1", "lattigo 1", "lattigo 1", "seal 4", "lattigo 4", "seal 1"]);
  const { ran, parameters, results } = await watched(first.results);
  expect(ran).toEqual(["lattigo 1", "lattigo 1", "seal 4", "seal 4", "lattigo 4"]);
  expect(results.samples.slice(0, 5)).toEqual(first.results.samples);
  expect(results.samples.map(({ at }) => `${at.backend.split("-")[0]} ${at.N}`)).toEqual([...round, ...round]);
  // Each library adds the special primes that suit it.
  const [seal, lattigo] = parameters
    .slice(-2)
    .map(({ ringDegree, modulusChain, specialPrimes = 1 }) => [ringDegree, modulusChain.slice(0, -specialPrimes)]);
  expect(seal).toEqual(lattigo);
});

test("studies lists each one's id and what it covers, and prints one as a file", () => {
  expect(JSON.parse(cli("studies --json").stdout)).toContainEqual(
    expect.objectContaining({ id: "inner-product", covers: ["O4"] }),
  );
  expect(checkedStudy(JSON.parse(cli("studies gates").stdout)).covers).toEqual(["J3"]);
  expect(cli("study gate")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("`fhe-playground studies` lists those"),
  });
});

test("a killed study carries on, and its results are read again beside another machine's", async () => {
  const words = ["study", "powers.json", "--repeat", "20", "--json"];
  const child = spawn(process.execPath, [join(packageRoot, "server", "bin.js"), ...words], {
    cwd,
    env: { ...process.env, ...env },
  });
  const folder = join(cwd, "fhe-playground", "studies");
  const journals = () => readdirSync(folder).filter((name) => name.endsWith(".json"));
  await vi.waitFor(() => expect(journals()).toHaveLength(1), { timeout: 120_000, interval: 10 });
  child.kill("SIGKILL");
  await once(child, "close");
  const kept = JSON.parse(readFileSync(join(folder, journals()[0]), "utf8")).samples;

  const { status, stdout, stderr } = cli(words.join(" "), env);
  const results = JSON.parse(stdout);
  expect([status, stderr, journals()]).toEqual([0, expect.stringContaining("Carrying on"), []]);
  expect(results.samples.slice(0, kept.length)).toEqual(kept);
  expect(results).toMatchObject({
    id: "powers",
    findings: [{ verdict: "holds" }],
    points: { 0: { measures: { evaluateMs: { count: 20 } } } },
  });

  writeFileSync(join(cwd, "native.json"), stdout);
  writeFileSync(join(cwd, "wasm.json"), cli("study powers.json --repeat 1 --runtime wasm --json", env).stdout);
  expect(cli("study native.json --with wasm.json").stdout).toMatch(
    /SEAL BGV, machine 2[\s\S]*Machine 2, as its file claims: WebAssembly/,
  );
});

test("a study of primitives times each operation apart", () => {
  const { points, findings } = JSON.parse(cli("study gates --repeat 1 --runtime wasm --json", env).stdout);
  expect(points.map(({ at, status }) => at.operation ?? status)).toEqual([
    "make keys",
    "encrypt",
    "decrypt",
    "NAND",
    "AND",
    "XOR",
    "unavailable",
  ]);
  expect(findings.slice(0, 3).map(({ verdict }) => verdict)).toEqual(new Array(3).fill("not testable here"));
});

describe("a memory cap", () => {
  test.each([
    ["native", "rlimit"],
    ["wasm", "watch"],
  ])("stops a %s engine that needs more, and the report names its kind", (runtime, kind) => {
    const line = `run gate.t2 --backend tfhe-shortint --runtime ${runtime} --json --memory-cap`;
    const [[tight], [roomy]] = [cli(`${line} 32`).reports(), cli(`${line} 1024`).reports()];
    expect(tight).toMatchObject({ status: "failed", memoryCap: { bytes: 2 ** 25, kind } });
    expect(tight.diagnostics.at(-1).message).toContain("ran out of memory. Its cap was 32 MiB.");
    expect(roomy).toMatchObject({ status: "ok", memoryCap: { kind } });
  });

  test.each([
    ["openfhe-fhew", 128],
    ["lattigo-ckks", 128],
    // Where SEAL's pool runs out depends on the cap.
    ...[48, 96, 128, 160, 256].map((cap) => ["seal-ckks", cap]),
  ])("is named as the cause on %s too, at %i MiB", (backend, cap) => {
    const workload = backend.endsWith("ckks") ? "dot-product --param ringDegree=65536 --param depth=25" : "gate.t2";
    const [{ diagnostics }] = cli(`run ${workload} --backend ${backend} --memory-cap ${cap} --json`).reports();
    expect(diagnostics.at(-1).message).toContain(`ran out of memory. Its cap was ${cap} MiB.`);
  });

  test("comes with the system's counters, where it has them", () => {
    const line = "run gate.t2 --backend lattigo-bgv --memory-cap 512 --counters";
    const [{ counters, sizes }] = cli(`${line} --json`).reports();
    expect(counters.minorFaults).toBeGreaterThan(100);
    expect(counters.peakVirtualBytes).toBeGreaterThan(sizes.peakMemoryBytes);
    expect(cli(`${line} --runtime wasm`).stdout).toContain("instructions not available");
  });

  test("perf's counts are added over its lines, and what it cannot count is left out", () => {
    const output =
      "5,,cpu_core/instructions/u,1,100\n7,,cpu_atom/instructions/u,1,100\n9,,cycles:u,1,100\n<not supported>,,L1-dcache-loads,0,100\n";
    expect(perfCounts(output)).toEqual({ instructions: 12, cycles: 9 });
  });
});
