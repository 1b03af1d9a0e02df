import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import Sqlite from "libsql";
import { expect, test } from "vitest";
import { readStoredLink, reportDigest, resultsOf } from "#dsl";
import { Database } from "../store/database.ts";
import { clear, serve, temporaryFolder } from "./serving.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

test("the databases of version 1 open whole: runs, their events, the queue, links and attestations", async () => {
  const folder = temporaryFolder();
  const [runs, links] = ["runs", "links"].map((name) => {
    const [file, copy] = [new Sqlite(join(folder, `${name}.sqlite`)), new Sqlite(":memory:")];
    for (const database of [file, copy]) database.exec(fixture(`${name}-1.sql`));
    file.close();
    return copy;
  });
  const [finished, queued] = runs.prepare("SELECT id FROM runs ORDER BY number").all();
  const events = runs.prepare("SELECT id, json FROM events WHERE run = 1").all();
  const report = JSON.parse(runs.prepare("SELECT json FROM reports").get().json);
  const link = links.prepare("SELECT id, json FROM links").get();

  const { api } = await serve(`--data-dir ${folder}`);
  const streamed = [
    ...events.map(({ id, json }) => ({ id, ...JSON.parse(json) })),
    { id: events.length + 1, type: "report", report },
  ];
  expect(await api.follow(finished)).toEqual(streamed);
  expect((await api.reportOf(queued)).outputs[0].values).toEqual([42]);
  const state = readStoredLink(await (await api.call(`api/links/${link.id}`)).json());
  expect([state, resultsOf(state)]).toEqual([JSON.parse(link.json).state, [report]]);
  expect((await (await api.post("api/links", state)).json()).id).toBe(link.id);
  const attested = await api.call(`api/attestations/${reportDigest(report)}/${report.attestation}`);
  expect(await attested.json()).toEqual({ measuredHere: true });
});

test("the folder of a killed server of version 0.1 opens, with what only its logs hold", async () => {
  const folder = temporaryFolder();
  const files = unzipSync(readFileSync(new URL("fixtures/killed-folder-1.zip", import.meta.url)));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  const ids = JSON.parse(Buffer.from(files["ids.json"]));
  expect(Buffer.from(files["links.sqlite"]).includes(ids.link)).toBe(false);

  const { api, stop } = await serve(`--data-dir ${folder}`);
  expect((await api.reportOf({ id: ids.run })).outputs[0].values).toEqual([42]);
  expect((await (await api.call(`api/links/${ids.link}`)).json()).state.source).toBe(clear.source);
  await stop();
  // A backup of this one file is then complete.
  expect(readFileSync(join(folder, "links.sqlite")).includes(ids.link)).toBe(true);
});

test("migrations apply in order, all or none, and a newer database is refused", () => {
  const file = join(temporaryFolder(), "test.sqlite");
  const migrations = ["CREATE TABLE a (x); INSERT INTO a VALUES (1)", "ALTER TABLE a ADD y DEFAULT 2"];
  new Database(file, migrations.slice(0, 1), []).close();
  expect(() => new Database(file, [...migrations, "NONSENSE"], [])).toThrow(/syntax/);
  const database = new Database(file, migrations, []);
  expect(database.rows("SELECT * FROM a")).toEqual([[1, 2]]);
  database.close();
  expect(() => new Database(file, migrations.slice(0, 1), [])).toThrow(/newer playground/);
});

test("two servers never share a queue: a folder that was named is refused, and the default one lends its links", async () => {
  const env = { XDG_DATA_HOME: temporaryFolder() };
  const first = await serve("", env);
  await expect(serve(`--data-dir ${env.XDG_DATA_HOME}/fhe-playground`)).rejects.toThrow(/Another server is using it/);
  const second = await serve("", env);
  expect((await second.api.run(clear)).status).toBe("ok");
  expect(second.log.join()).toMatch(/will not survive a restart/);
  const { url } = await (await second.api.post("api/links", { source: "", backends: ["clear"] })).json();
  expect((await first.api.call(url)).status).toBe(302);
});
