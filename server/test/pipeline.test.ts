/** The run pipeline on real engines, when things go well and when they do not. */

import { availableParallelism } from "node:os";
import { expect, test } from "vitest";
import { isVerified } from "#dsl";
import { Engine, run, Unavailable } from "#runtime";
import { nodeHost } from "../engines/host.ts";

const native = nodeHost("native");
const request = (body, options = {}, backend = "seal-bfv") => ({
  source: `int main() {\n${body}\n}`,
  backend,
  options,
});
const products = (count, options = {}) =>
  request(`EncInt a = 2, b = 3, p, sum; print(a); for (int i = 0; i < ${count}; i++) sum += (a + i) * b; print(sum);`, {
    modulus: 65537,
    opt: 1,
    ...options,
  });

/** The real host, with each connection shown to the test. */
function watched(host, watch) {
  return { ...host, launch: async (...args) => watch(await host.launch(...args)) };
}

test("events come in order, outputs as they are ready, and the report last", async () => {
  const events = [];
  const report = await run(products(40), native, { onEvent: (event) => events.push(event) });
  const story = events.filter(({ type }) => type !== "progress").map((event) => event.phase ?? event.type);
  expect(story).toEqual(["compile", "load", "keygen", "encrypt", "output", "evaluate", "output", "report"]);
  expect(events.at(-1).report).toBe(report);
  expect(events.findLast(({ type }) => type === "progress")).toMatchObject({ done: report.counts.operations });
});

test.each([
  [1, 5],
  [2, 300],
])("on %i threads, at most %i ciphertexts are alive however long the plan is", async (threads, most) => {
  const live = [];
  const counting = (connection) => ({
    ...connection,
    async call(bytes) {
      const reply = await connection.call(bytes);
      live.push((await new Engine(connection).usage()).liveValues);
      return reply;
    },
  });
  expect((await run(products(1000, { opt: 0, threads }), watched(native, counting))).status).toBe("ok");
  expect(Math.max(...live)).toBeLessThanOrEqual(most);
  expect(live.at(-1)).toBe(0);
});

test("a program that is invalid or unsupported starts no engine", async () => {
  const host = watched(native, () => expect.unreachable());
  expect((await run(request("print(x);"), host)).status).toBe("invalid");
  expect((await run(request("EncDouble x = 1; print(x);"), host)).status).toBe("unsupported");
});

test("only an encrypted run that decrypted something is verified", async () => {
  const verdict = async (...args) => isVerified(await run(request(...args), native));
  expect(await verdict("EncInt a = 1; print(a);")).toBe(true);
  expect(await verdict("EncInt a = 1; print(a);", {}, "clear")).toBe(false);
  expect(await verdict("EncInt a = 1; print(2);")).toBe(false);
});

test("regions and repeats are reported", async () => {
  const body = "EncInt a = 2;\ntstart();\na = a * a;\ntstop();\ntstart();\nprint(a);\ntstop();";
  const { regions, repeats } = await run(request(body, { repeat: 3 }), native);
  expect(repeats).toHaveLength(3);
  expect(regions).toMatchObject([
    { line: 3, endLine: 5 },
    { line: 6, endLine: 8, evaluateMs: 0 },
  ]);
  expect(Math.min(regions[0].evaluateMs, regions[1].ms)).toBeGreaterThan(0);
});

test.each(["native", "wasm"])("a run in %s can be cancelled, and keeps the outputs that it had", async (runtime) => {
  const cancellation = new AbortController();
  const onEvent = (event) => event.type === "progress" && event.total > 100 && event.done > 0 && cancellation.abort();
  const report = await run(products(50_000), nodeHost(runtime), { onEvent, signal: cancellation.signal });
  expect(report).toMatchObject({ status: "cancelled", outputs: [{ values: [2] }] });
});

test("an engine that crashes fails its own run, and no other", async () => {
  let pid = 0;
  const host = watched(native, (connection) => {
    pid = connection.pid;
    return connection;
  });
  const report = await run(products(5000), host, {
    onEvent: (event) => event.phase === "evaluate" && process.kill(pid, "SIGSEGV"),
  });
  expect(report.status).toBe("failed");
  expect(report.diagnostics.at(-1).message).toMatch(/SEAL failed while evaluating: its process ended with SIGSEGV/);
  expect((await run(products(1), host)).status).toBe("ok");
});

test("a module that really runs out of memory fails its run, and offers the server", async () => {
  const body =
    "EncInt[] a = new EncInt[4000]; EncInt x = 1, sum; for (int i = 0; i < a.size; i++) a[i] = x + i; for (int i = 0; i < a.size; i++) sum += a[i]; print(sum);";
  const options = { modulus: 65537, opt: 0, params: { ringDegree: 32768, modulusChain: [55, 55, 55, 55, 55] } };
  const report = await run(request(body, options), {
    ...nodeHost("wasm"),
    limits: { memoryBytes: Number.POSITIVE_INFINITY },
  });
  expect(report.status).toBe("failed");
  expect(report.diagnostics.at(-1).message).toMatch(/ran out of memory. Run it on the server/);
});

test("a library's exception becomes a diagnostic", async () => {
  const report = await run(
    request("EncDouble a = 1; print(a);", { params: { scale: 60, modulusChain: [30] } }, "seal-ckks"),
    native,
  );
  expect(report.status).toBe("failed");
  expect(report.diagnostics.at(-1).message).toMatch(/^SEAL failed while encrypting: scale out of bounds\./);
});

test("a library that is not installed is unsupported, with the reason", async () => {
  const host = { ...native, launch: () => Promise.reject(new Unavailable("It is not installed.")) };
  expect(await run(products(1), host)).toMatchObject({
    status: "unsupported",
    diagnostics: [{ message: "It is not installed." }],
  });
});

test.each(["seal-bfv", "openfhe-bfv", "lattigo-bfv"])(
  "%s takes every core unless it is told otherwise",
  async (backend) => {
    const reportOf = (threads) => run({ ...products(8, { threads }), backend }, native);
    expect((await reportOf(undefined)).environment.threads).toBe(availableParallelism());
    expect((await reportOf(1)).environment.threads).toBe(1);
    expect((await reportOf(256)).diagnostics.at(-1).message).toBe(
      `This ran on ${availableParallelism()} of the 256 threads asked for.`,
    );
  },
);

test.each([
  ["seal-bgv", "EncInt a = {3, -4}; print_batched(a * a * a, 2);", [27, -64]],
  ["lattigo-bfv", "EncInt a = {3, -4}; print_batched(a * a * a, 2);", [27, -64]],
  ["seal-bfv", "EncInt a = {3, -2000000}; print_batched(a * a * a, 2);", [27, "-8000000000000000000"]],
  ["openfhe-ckks", "EncDouble a = 1.5; print(a * a * a);", [expect.closeTo(3.375, 2)]],
  ["tfhe-shortint", "EncUint<2> a = 1, b = 1; print(a + b);", [2]],
])("stepping on %s shows every ciphertext's bytes and what it decrypts to", async (backend, body, last) => {
  const steps = [];
  const report = await run(request(body, { threads: 1 }, backend), native, {
    onStep: async (step) => steps.push(step),
  });
  expect([report.status, steps.length]).toEqual(["ok", report.counts.inputs + report.counts.operations]);
  expect(steps.at(-1).results.at(-1).slots).toEqual(last);
  const seen = steps.flatMap(({ results }) => results);
  expect(seen.filter(({ bytes, excerpt, bits }) => bytes > 1000 && excerpt.some(Boolean) && bits > 0)).toEqual(seen);
  const spent = steps.flatMap((step) => step.spent);
  expect(seen.length - spent.length).toBe(1);
});
