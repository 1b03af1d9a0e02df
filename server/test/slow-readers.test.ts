import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { largeRequest, stalledReader } from "../../e2e/stalling.ts";
import { piecesOf } from "../http/pieces.ts";
import { clear, endless, patiently, serve } from "./serving.ts";

test("a stored text is read once for all its readers, and only as far as they ask", () => {
  const [bytes, loads] = [Buffer.from("größe ".repeat(100_000)), []];
  const stored = {
    key: "text",
    bytes: bytes.length,
    load: (start, length) => loads.push(start) && bytes.subarray(start, start + length),
  };
  const [first, second] = [piecesOf(["a", "b", stored, "c"]), piecesOf([stored])];
  expect([first.next().value, loads.length]).toEqual(["ab", 0]);
  expect([second.next().value.buffer.byteLength, loads]).toEqual([2 ** 16, [0]]);
  expect(Buffer.concat([...first].map((piece) => Buffer.from(piece))).toString()).toBe(`${bytes}c`);
  expect(loads).toEqual([0, 2 ** 19]);
});

test("readers who pause get a long report, a long event and a long link whole", async () => {
  const { api, address } = await serve();
  const request = largeRequest(8e6);
  request.source += ` // ${"ü€😀".repeat(50_000)}`;
  const run = await api.submit(request);
  const report = await api.reportOf(run);
  expect(report.request).toEqual({ source: request.source, options: request.options });
  const { id } = await (await api.post("api/links", { source: request.source, backends: ["clear"] })).json();
  const routes = [`api/runs/${run.id}`, `api/runs/${run.id}/events`, `api/links/${id}`];
  const readers = await Promise.all(routes.map((route) => stalledReader(new URL(route, address))));
  expect((await api.run(clear)).status).toBe("ok");
  const [whole, events, link] = await Promise.all(readers.map(text));
  expect(JSON.parse(whole)).toEqual({ state: "finished", report });
  expect(JSON.parse(events.slice(events.lastIndexOf("\ndata: ") + 7))).toEqual({ type: "report", report });
  expect(JSON.parse(link).state.source).toBe(request.source);

  const source = "input EncInt a in [0, 99] = random(2000); int main() { print_batched(a, 2000); }";
  const printed = await api.follow(await api.submit({ source, backend: "seal-bfv" }));
  const { output } = printed.find(({ type }) => type === "output");
  expect([output.values.length, output]).toEqual([2000, printed.at(-1).report.outputs[0]]);
});

test("a reader who stalls is cut off, and one who waits for a quiet run is not", async () => {
  const { api, address, pid } = await serve("--limit stall=3s");
  const run = await api.submit(largeRequest(15e6));
  await api.reportOf(run);
  const running = await api.submit(endless);
  const queued = await api.submit(endless);
  const waiting = api.reportOf(queued);
  await api.follow(queued, ({ position }) => position === 1);

  const routes = Array.from({ length: 20 }, (_, i) => `api/runs/${run.id}${i % 2 ? "/events" : ""}`);
  const descriptors = () => readdirSync(`/proc/${pid}/fd`).length;
  const before = descriptors();
  const readers = await Promise.all(routes.map((route) => stalledReader(new URL(route, address))));
  await expect.poll(descriptors, patiently).toBeLessThanOrEqual(before);
  await sleep(3000);
  for (const reader of readers) await expect(text(reader)).rejects.toThrow(/aborted/);
  for (const each of [queued, running]) await api.cancel(each);
  expect((await waiting).status).toBe("cancelled");
});
