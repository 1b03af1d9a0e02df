import { expect, test } from "vitest";
import { causeOf, clear, endless, isEvaluating, products, quick, refusalOf, serve, sumOf } from "./serving.ts";

test("a run is accepted, streams its events, and ends with its report", async () => {
  const { api } = await serve();
  const run = await api.submit(quick);
  expect(run.id).toMatch(/^[\da-f]{32}$/);
  const events = await api.follow(run);
  expect(events.map((event) => event.phase ?? event.type)).toEqual(
    expect.arrayContaining(["queued", "compile", "keygen", "evaluate", "progress", "output"]),
  );
  const { report } = events.at(-1);
  expect(report).toMatchObject({ status: "ok", runtime: "native", outputs: [{ values: [42] }] });
  expect(report.request).toEqual({ source: quick.source, options: {} });
  expect(await api.read(run)).toEqual({ state: "finished", report });
  expect(causeOf(await api.run({ ...quick, source: "int main() {\nprint(x); }" }))).toMatch(/^invalid: `x`/);
});

test("a dropped stream resumes without loss, with outputs as they come and the time left", async () => {
  const { api } = await serve();
  const run = await api.submit(products(400));
  const whole = api.follow(run);
  const before = await api.follow(run, ({ type }) => type === "output");
  expect(before.at(-1).output.values).toEqual([11]);
  const events = [...before, ...(await api.follow(run, undefined, before.at(-1).id))];
  expect(events).toEqual(await whole);
  expect(events.map(({ id }) => id)).toEqual(events.map((_, i) => i + 1));
  const left = events.filter(isEvaluating).map(({ remainingMs }) => remainingMs);
  expect([left[0] > 0, left.at(-1)]).toEqual([true, 0]);
  expect(events.at(-1).report.outputs[1].values).toEqual([sumOf(400)]);
  const headers = { "last-event-id": `${events.length}` };
  expect((await api.call(`api/runs/${run.id}/events`, { headers })).status).toBe(204);
  expect(await api.follow(run, undefined, 10 ** 6)).toEqual(events.slice(-1));
});

test("only its owner can cancel a run, running or queued, and the queue goes on", async () => {
  const server = await serve();
  const [owner, other] = [await server.student(), await server.student()];
  const running = await owner.submit(endless);
  await owner.follow(running, ({ type }) => type === "output");
  const [queued, next] = [await owner.submit(endless), await other.submit(quick)];
  const byCookie = (user, { id }) => user.call(`api/runs/${id}`, { method: "DELETE" });
  expect(await refusalOf(other.cancel({ ...running, cancelToken: next.cancelToken }))).toMatch(/^403 not_owner/);
  for (const stranger of [other, server.api]) expect((await byCookie(stranger, running)).status).toBe(403);
  expect([(await owner.read(running)).state, (await owner.read(queued)).state]).toEqual(["running", "queued"]);
  expect([(await byCookie(owner, queued)).status, (await server.api.cancel(running)).status]).toEqual([204, 204]);
  expect(await owner.reportOf(queued)).toMatchObject({ status: "cancelled", outputs: [] });
  expect(await owner.reportOf(running)).toMatchObject({ status: "cancelled", outputs: [{ values: [11] }] });
  expect((await other.reportOf(next)).status).toBe("ok");
});

test("an identical request is answered from the store when it allows that, with its date", async () => {
  const { api } = await serve();
  // A run of a second or more on a busy machine would be marked as disturbed, and not be kept.
  await api.run({ ...clear, options: { seed: 1 } });
  const request = { ...clear, options: { seed: 2, opt: 1 } };
  const first = await api.run(request);
  expect(await api.run({ ...request, options: { opt: 1, seed: 2 }, reuse: true })).toEqual({
    ...first,
    fromStore: true,
  });
  const again = await api.run(request);
  expect([again.fromStore, again.measuredAt > first.measuredAt]).toEqual([undefined, true]);
  expect((await api.run({ ...request, reuse: true })).measuredAt).toBe(again.measuredAt);
  expect((await api.run({ ...clear, options: { seed: 3 }, reuse: true })).fromStore).toBeUndefined();
});

test("every refusal has the one shape", async () => {
  const { api } = await serve();
  const raw = (type, body) => api.call("api/runs", { method: "POST", headers: { "content-type": type }, body });
  for (const [response, refusal] of [
    [api.post("api/runs", { backend: "clear" }), /^400 bad_request: source/],
    [api.post("api/runs", { ...quick, backend: "helib" }), /^400 .*no such backend/],
    [api.post("api/runs", { ...quick, plan: {} }), /^400 .*plan/],
    [api.post("api/runs", { ...quick, options: { wordSize: 65 } }), /^400 .*1 to 64/],
    [api.call("api/runs", { method: "POST" }), /^400/],
    [raw("application/json", "{"), /^400/],
    [raw("text/plain", JSON.stringify(quick)), /^415/],
    [api.call("api/runs/unknown"), /^404 not_found/],
    [api.call("api/runs/%zz"), /^400/],
    [api.call(`api/runs/${"x".repeat(500)}`), /^4/],
    [api.call("api/health", { headers: { large: "x".repeat(20_000) } }), /^431/],
    [api.call("nothing"), /^404/],
  ])
    expect(await refusalOf(response)).toMatch(refusal);
});

test("the OpenAPI description has every route, with the schemas that check its requests", async () => {
  const { openapi, paths } = await (await (await serve()).api.call("api/openapi.json")).json();
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((name) => `${name} ${path}`),
  );
  expect([openapi, ...routes.sort()]).toEqual([
    "3.1.0",
    "delete /api/rooms/{id}",
    "delete /api/runs/{id}",
    "get /api/attestations/{digest}/{attestation}",
    "get /api/backends",
    "get /api/health",
    "get /api/links/{id}",
    "get /api/openapi.json",
    "get /api/programs/{id}/keys/{hash}",
    "get /api/rooms/{id}",
    "get /api/rooms/{id}/events",
    "get /api/rooms/{id}/public-key",
    "get /api/rooms/{id}/reply",
    "get /api/rooms/{id}/teaching",
    "get /api/runs/{id}",
    "get /api/runs/{id}/events",
    "get /api/runs/{id}/reply",
    "get /r/{id}",
    "get /s/{id}",
    "post /api/links",
    "post /api/programs",
    "post /api/programs/{id}/keys",
    "post /api/programs/{id}/runs",
    "post /api/rooms",
    "post /api/rooms/{id}/answers",
    "post /api/rooms/{id}/close",
    "post /api/rooms/{id}/inputs",
    "post /api/rooms/{id}/keys",
    "post /api/rooms/{id}/public-key",
    "post /api/rooms/{id}/result",
    "post /api/runs",
  ]);
  const { requestBody, responses } = paths["/api/runs"].post;
  const { required, properties } = requestBody.content["application/json"].schema;
  expect([required, properties.options.properties.wordSize.maximum]).toEqual([["source", "backend"], 64]);
  expect(responses.default.content["application/json"].schema.required).toEqual(["error"]);
});

test("the page and the engines are served, and nothing else from their folders", async () => {
  const { api } = await serve();
  const policy = (await api.call("")).headers.get("content-security-policy");
  expect(policy).toMatch(/default-src 'self'; script-src 'self' 'wasm-unsafe-eval';.*frame-ancestors 'none'/);
  expect(await (await api.call("api/health")).json()).toMatchObject({ status: "ok", queued: 0, seats: 1 });
  const { build } = (await (await api.call("api/backends")).json()).find(({ id }) => id === "seal-bfv").engines.wasm;
  const module = await api.call(`engines/seal/${build}/engine.wasm`);
  expect([module.headers.get("content-type"), (await module.arrayBuffer()).byteLength > 0]).toEqual([
    "application/wasm",
    true,
  ]);
  for (const path of [`engines/seal/${build}/.complete`, "engines/seal/0/engine.wasm"])
    expect((await api.call(path)).status, path).toBe(404);
});
