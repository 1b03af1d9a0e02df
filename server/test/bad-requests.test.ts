import { join } from "node:path";
import { deflateSync, strToU8 } from "fflate";
import Sqlite from "libsql";
import { expect, test } from "vitest";
import { compile, decodeLink, parseJson, readReports, readStoredLink } from "#dsl";
import { readStudyFile } from "#studies";
import { RUN_MIGRATIONS } from "../store/migrations.ts";
import { causeOf, clear, refusalOf, serve, temporaryFolder } from "./serving.ts";

const source = "int main() { input EncInt a = 1; print(a); }";
const nested = (depth) => `${"[".repeat(depth)}1${"]".repeat(depth)}`;
/** These are texts, because JSON.stringify could not write them. */
const options = (depth) => `"options":{"inputs":{"a":${nested(depth)}}}`;
const request = (depth) => `{"source":"${source}","backend":"clear",${options(depth)}}`;
const link = (depth) => `{"source":"${source}","backends":["clear"],${options(depth)}}`;
const post = (api, route, body) =>
  api.call(route, { method: "POST", headers: { "content-type": "application/json" }, body });

test("a run or a link that is nested too deeply is refused, and the server goes on", async () => {
  const { api } = await serve();
  for (const depth of [70, 3000, 50_000]) {
    expect(await refusalOf(post(api, "api/runs", request(depth)))).toMatch(/^400 bad_request.*nested too deeply/);
    expect(await refusalOf(post(api, "api/links", link(depth)))).toMatch(/^400 bad_request.*nested too deeply/);
  }
  const inText = await api.run({ source, backend: "clear", options: { inputs: `{"a":${nested(50_000)}}` } });
  expect(causeOf(inText)).toMatch(/^invalid.*nested/);
  expect((await api.run({ source, backend: "clear", options: { inputs: { a: [7] } } })).outputs[0].values).toEqual([7]);
});

test("a request with a great many faults gets a short refusal", async () => {
  const { api } = await serve();
  const fields = (count) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`x${i}`, "no"]));
  const refusals = [
    await refusalOf(api.post("api/links", { source, backends: ["clear"], results: Array(600_000).fill({}) })),
    await refusalOf(api.post("api/runs", { ...clear, options: { params: { modulusChain: Array(3e6).fill(1) } } })),
    await refusalOf(api.post("api/runs", { ...clear, options: fields(50_000) })),
    await refusalOf(api.post("api/runs", { ...clear, options: { defines: fields(250_001) } })),
  ];
  expect(refusals.map((text) => text.startsWith("400 bad_request") && text.length < 2100)).toEqual(Array(4).fill(true));
  // Each of the 600,000 results lacks a dozen fields, and the check stopped at the first.
  expect(refusals[0].match(/results\./g)).toHaveLength(1);
  expect(refusals[3]).toMatch(/limit of 250,000 fields/);
});

test.each([70, 3000, 50_000])("no reader takes inputs that are nested %i deep", (depth) => {
  const fragment = `v1.${Buffer.from(deflateSync(strToU8(link(depth)))).toString("base64url")}`;
  expect(() => decodeLink(fragment)).toThrow(/^This link/);
  expect(() => readStoredLink({ format: 1, state: JSON.parse(link(depth)) })).toThrow(/^This link/);
  expect(() => readReports(`{"format":1,"request":${request(depth)}}`)).toThrow(/^This is not a report/);
  const study = `{"id":"a","title":"a","parts":{"a":{${options(depth)},"measure":["total"]}}}`;
  expect(() => readStudyFile(study)).toThrow(/nested too deeply/);
  expect(causeOf(compile(JSON.parse(request(depth)), { runtime: "native" }).summary)).toMatch(
    /^invalid.*nested too deeply/,
  );
});

test("the limit on nesting is exact, and counts no bracket inside a string", () => {
  expect(parseJson(nested(100))).toHaveLength(1);
  expect(() => parseJson(nested(101))).toThrow(/limit is 100 levels/);
  const texts = ["\\", `"${"[".repeat(200)}`, "{".repeat(200)];
  expect(parseJson(JSON.stringify(texts))).toEqual(texts);
  expect(() => parseJson(`["\\\\",${nested(100)}]`)).toThrow(/limit is 100 levels/);
});

test("stored runs that cannot be read are set aside as failed, and those behind them run", async () => {
  const folder = temporaryFolder();
  const hex = (text) => Buffer.from(text).toString("hex");
  const stored = [
    ["queued", hex(request(3000))],
    ["running", hex(request(3000))],
    ["queued", hex('{"source": "cut sh')],
    ["queued", hex("null")],
    ["queued", "fffe"],
    ["running", undefined],
    ["queued", hex(JSON.stringify(clear))],
  ];
  const database = new Sqlite(join(folder, "runs.sqlite"));
  database.exec(`${RUN_MIGRATIONS[0]} PRAGMA user_version = 1`);
  stored.forEach(([state, json], i) => {
    database.exec(`INSERT INTO runs VALUES (${i}, 'run${i}', 'o', 'c', 'a', 'clear', 0, '${state}', 1, NULL, 1, NULL);
      INSERT INTO events VALUES (${i}, 1, CAST(x'${i === 1 ? "ff" : hex('{"type":"phase","phase":"queued"}')}' AS TEXT))`);
    if (json) database.exec(`INSERT INTO requests VALUES (${i}, CAST(x'${json}' AS TEXT))`);
  });
  database.close();

  const first = await serve(`--data-dir ${folder}`);
  expect((await first.api.reportOf({ id: "run6" })).outputs[0].values).toEqual([42]);
  await first.stop();
  const { api, log } = await serve(`--data-dir ${folder}`);
  for (let i = 0; i < 6; i++)
    expect(causeOf((await api.read({ id: `run${i}` })).report)).toMatch(/^failed: The server set this run aside/);
  expect([(await api.call("api/health")).status, log.join().includes("set aside")]).toEqual([200, false]);
});
