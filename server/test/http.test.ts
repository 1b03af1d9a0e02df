import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runEventSchema } from "#dsl";
import { Workshop } from "../engines/workshop.ts";
import { createApp } from "../http/app.ts";

const quick = { source: "int main() { EncInt a = 6, b = 7; print(a * b); }", backend: "seal-bfv" };
const endless = {
  source: "int main() { EncInt a = 1, s; for (int i = 0; i < 100000; i++) s += (a + i) * a; print(s); }",
  backend: "seal-bfv",
  options: { modulus: 65537 },
};

async function serve(settings = {}) {
  const app = await createApp({ workshop: new Workshop(), ...settings });
  onTestFinished(() => app.close());
  const base = await app.listen({ host: "127.0.0.1", port: 0 });
  const call = (path, init) => fetch(`${base}${path}`, init);
  const post = (body) =>
    call("/api/runs", { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
  return {
    app,
    call,
    post,
    start: async (body) => (await post(body)).json(),
    state: async ({ id }) => (await call(`/api/runs/${id}`)).json(),
    cancel: ({ id, cancelToken }) =>
      call(`/api/runs/${id}`, { method: "DELETE", headers: { authorization: `Bearer ${cancelToken}` } }),
    async events({ id }, headers = {}) {
      const text = await (await call(`/api/runs/${id}/events`, { headers })).text();
      return [...text.matchAll(/^id: (\d+)\ndata: (.*)$/gm)].map(([, id, data]) => ({
        id,
        ...runEventSchema.parse(JSON.parse(data)),
      }));
    },
  };
}

test("a run is accepted, streams its events, and ends with its report", async () => {
  const server = await serve();
  const accepted = await server.post(quick);
  expect(accepted.status).toBe(202);
  const run = await accepted.json();
  const events = await server.events(run);
  expect(events.map((event) => event.phase ?? event.type)).toEqual(
    expect.arrayContaining(["queued", "keygen", "evaluate", "output"]),
  );
  expect(events.at(-1).report).toMatchObject({ status: "ok", runtime: "native", outputs: [{ values: [42] }] });
  expect(await server.state(run)).toEqual({ state: "finished", report: events.at(-1).report });
});

test("a stream resumes after the last event seen", async () => {
  const server = await serve();
  const run = await server.start(quick);
  await server.events(run);
  const all = await server.events(run);
  expect(await server.events(run, { "last-event-id": all[2].id })).toEqual(all.slice(3));
  expect(
    (await server.call(`/api/runs/${run.id}/events`, { headers: { "last-event-id": all.at(-1).id } })).status,
  ).toBe(204);
});

test("only its owner can cancel a run, running or queued, and the queue goes on", async () => {
  const server = await serve();
  const [running, queued, next] = [await server.start(endless), await server.start(endless), await server.start(quick)];
  await expect.poll(async () => (await server.state(running)).state, { timeout: 60_000 }).toBe("running");
  expect((await server.cancel({ id: running.id, cancelToken: queued.cancelToken })).status).toBe(403);
  expect((await server.call(`/api/runs/${running.id}`, { method: "DELETE" })).status).toBe(403);
  expect((await server.state(queued)).state).toBe("queued");
  for (const run of [queued, running]) {
    expect((await server.cancel(run)).status).toBe(204);
    expect((await server.events(run)).at(-1).report.status).toBe("cancelled");
  }
  expect((await server.events(next)).at(-1).report.status).toBe("ok");
});

test("a mistake in the program is in the report", async () => {
  const server = await serve();
  const { report } = (await server.events(await server.start({ ...quick, source: "int main() {\nprint(x); }" }))).at(
    -1,
  );
  expect(report).toMatchObject({ status: "invalid", diagnostics: [{ line: 2 }] });
});

test.each([
  ["no source", { backend: "clear" }, 400, /source/],
  ["an unknown backend", { ...quick, backend: "helib" }, 400, /no such backend/],
  ["a plan", { ...quick, plan: {} }, 400, /plan/],
  ["a bad option", { ...quick, options: { wordSize: 65 } }, 400, /1 to 64/],
  ["a source past the limit", { ...quick, source: " ".repeat(2 ** 20 + 1) }, 413, /1 MiB/],
])("a request with %s is refused", async (_, body, status, message) => {
  const response = await (await serve()).post(body);
  expect([response.status, await response.json()]).toEqual([
    status,
    { error: { message: expect.stringMatching(message) } },
  ]);
});

test.each([
  ["time", { ms: 1000, memoryBytes: 2 ** 33 }, "failed", /limit of 1 s/],
  ["memory", { ms: 600_000, memoryBytes: 2 ** 20 }, "unsupported", /limit of 1 MiB/],
])("the limit on a run's %s", async (_, limits, status, message) => {
  const server = await serve({ limits });
  const { report } = (await server.events(await server.start(endless))).at(-1);
  expect([report.status, report.diagnostics.at(-1).message]).toEqual([status, expect.stringMatching(message)]);
});

test("the limit on the queue", async () => {
  const server = await serve();
  for (let count = 0; count < 256; count++) expect((await server.post(endless)).status).toBe(202);
  expect((await server.post(quick)).status).toBe(503);
});

test("a report in the data folder outlives the server", async () => {
  const dataDir = mkdtempSync(join(tmpdir(), "fhe-data-"));
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  const first = await serve({ dataDir });
  const run = await first.start(quick);
  const { report } = (await first.events(run)).at(-1);
  await first.app.close();
  expect(await (await serve({ dataDir })).state(run)).toEqual({ state: "finished", report });
});

test("the page and the engines are served, and nothing else from their folders", async () => {
  const { call } = await serve();
  expect((await call("/")).headers.get("content-security-policy")).toMatch(/default-src 'self'/);
  expect(await (await call("/api/health")).json()).toMatchObject({ status: "ok" });
  const { build } = (await (await call("/api/backends")).json()).find(({ id }) => id === "seal-bfv").engines.wasm;
  expect((await call(`/engines/seal/${build}/engine.wasm`)).headers.get("content-type")).toBe("application/wasm");
  for (const path of [`/engines/seal/${build}/.complete`, "/engines/seal/0/engine.wasm", "/api/runs/unknown"]) {
    expect((await call(path)).status, path).toBe(404);
  }
});
