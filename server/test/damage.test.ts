import { chmodSync, cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "#engines";
import { spawnSync } from "../../e2e/children.ts";
import { clear, refusalOf, serve, temporaryFolder } from "./serving.ts";

const PAGE = 4096;
const link = { source: clear.source, backends: ["clear"] };
/** The -shm file is only an index of the log, which SQLite makes again. */
const contentsOf = (folder, name) =>
  readdirSync(folder)
    .filter((each) => each.startsWith(name) && !each.endsWith("-shm"))
    .map((each) => [each, readFileSync(join(folder, each)).toString("base64")])
    .filter(([each, content]) => content || each === name);

async function usedFolder(signal = "SIGTERM") {
  const folder = temporaryFolder();
  const { api, stop } = await serve(`--data-dir ${folder}`);
  const run = await api.submit(clear);
  await api.reportOf(run);
  const { id } = await (await api.post("api/links", link)).json();
  await stop(signal);
  return { folder, run, id };
}

/** Root may write anywhere, so the server is started without that right. */
function refusalToStart(folder) {
  const asUser = process.getuid() === 0 ? ["setpriv", "--bounding-set", "-dac_override"] : [];
  const [program, ...args] = [...asUser, process.execPath, join(packageRoot, "dist", "server", "main.js")];
  const { status, stderr } = spawnSync(program, [...args, "serve", "--port", "0", "--data-dir", folder], {
    timeout: 60_000,
  });
  expect(status).toBe(1);
  return stderr;
}

test.each([
  ["SIGTERM", [(bytes) => bytes.fill("?"), (bytes) => bytes.fill(255, PAGE), (bytes) => bytes.subarray(0, 2 * PAGE)]],
  ["SIGKILL", [(bytes) => bytes.subarray(0, 0)]],
])("a file that was damaged after %s is named with the way out, and left as it is", async (signal, harms) => {
  const used = await usedFolder(signal);
  for (const [name, harm] of ["runs.sqlite", "links.sqlite"].flatMap((name) => harms.map((harm) => [name, harm]))) {
    const folder = temporaryFolder();
    cpSync(used.folder, folder, { recursive: true });
    writeFileSync(join(folder, name), harm(readFileSync(join(folder, name))));
    const before = contentsOf(folder, name);
    expect(refusalToStart(folder)).toMatch(new RegExp(`^${join(folder, name)} is damaged.*move it.*backup.*\n$`));
    expect(contentsOf(folder, name)).toEqual(before);
  }
});

test("a damaged file's log is not copied into it, and with both moved away the server starts", async () => {
  const { folder, id } = await usedFolder();
  const killed = await serve(`--data-dir ${folder}`);
  await killed.api.submit(clear);
  await killed.stop("SIGKILL");
  const file = join(folder, "runs.sqlite");
  writeFileSync(file, readFileSync(file).fill(255, PAGE));
  const before = contentsOf(folder, "runs.sqlite");
  expect([before.length, refusalToStart(folder)]).toEqual([2, expect.stringContaining(`${file} is damaged`)]);
  expect(contentsOf(folder, "runs.sqlite")).toEqual(before);

  for (const [name] of before) renameSync(join(folder, name), join(folder, `old-${name}`));
  const { api } = await serve(`--data-dir ${folder}`);
  expect([(await api.run(clear)).status, (await api.call(`api/links/${id}`)).status]).toEqual(["ok", 200]);
});

test.each(["runs.sqlite", "links.sqlite"])(
  "damage to %s under a server is in its health and refusals",
  async (name) => {
    const { folder, run, id } = await usedFolder();
    const { api, log, stop } = await serve(`--data-dir ${folder}`);
    expect((await api.call("api/health")).status).toBe(200);
    const file = join(folder, name);
    writeFileSync(file, readFileSync(file).fill(255), { flag: "r+" });
    const before = contentsOf(folder, name);
    expect(await refusalOf(api.call("api/health"))).toMatch(`503 unhealthy: The server's ${name} is damaged`);

    const ofRuns = [() => api.call(`api/runs/${run.id}`), () => api.post("api/runs", clear)];
    const ofLinks = [() => api.call(`api/links/${id}`), () => api.post("api/links", { ...link, source: "new" })];
    const [refused, served] = name === "runs.sqlite" ? [ofRuns, ofLinks] : [ofLinks, ofRuns];
    for (const ask of refused) expect(await refusalOf(ask())).toMatch(`503 store_damaged: The server's ${name} is`);
    for (const ask of served) expect((await ask()).ok).toBe(true);
    expect(await stop()).toBe(0);
    expect(log.join()).toContain(`${file} is damaged`);
    expect(contentsOf(folder, name)).toEqual(before);
  },
);

test("a folder or a file that cannot be written is named, with the way out", async () => {
  const { folder } = await usedFolder();
  const [file, wayOut] = [join(folder, "runs.sqlite"), "Make it writable, or name another folder with --data-dir."];
  const refusal = (path, reason) =>
    `The server keeps its data in ${path}, and cannot write there: ${reason}. ${wayOut}\n`;
  expect(refusalToStart(file)).toBe(refusal(file, "a file is in the way"));
  chmodSync(file, 0o400);
  expect(refusalToStart(folder)).toBe(refusal(file, "this user has no permission"));
  chmodSync(folder, 0o500);
  const refusals = [folder, join(folder, "new")].map((path) => [refusalToStart(path), path]);
  chmodSync(folder, 0o700);
  for (const [said, path] of refusals) expect(said).toBe(refusal(path, "this user has no permission"));
});
