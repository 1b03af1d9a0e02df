import { expect, test } from "vitest";
import { execFileSync } from "../../e2e/children.ts";
import {
  causeOf,
  clear,
  descendantsOf,
  endless,
  enginesOf,
  isAlive,
  isEvaluating,
  patiently,
  products,
  quick,
  refusalOf,
  serve,
  sumOf,
  temporaryFolder,
} from "./serving.ts";

test.each([
  ["a killed server", "SIGKILL", null],
  ["a clean shutdown", "SIGTERM", 0],
])("%s leaves no process, and after a restart every run is there and runs", async (_, signal, status) => {
  const flags = `--data-dir ${temporaryFolder()}`;
  const first = await serve(flags);
  const finished = await first.api.submit(quick);
  const [history, interrupted] = [await first.api.follow(finished), await first.api.submit(products(600))];
  const seen = await first.api.follow(interrupted, isEvaluating);
  const [queued, unwanted] = [await first.api.submit(quick), await first.api.submit(endless)];
  const processes = descendantsOf(first.pid);
  expect(enginesOf(first.pid)).toHaveLength(1);
  expect(await first.stop(signal)).toBe(status);
  await expect.poll(() => processes.filter(isAlive), patiently).toEqual([]);

  const { api } = await serve(flags);
  expect((await api.cancel(unwanted)).status).toBe(204);
  expect(await api.follow(finished)).toEqual(history);
  const rest = await api.follow(interrupted, undefined, seen.at(-1).id);
  expect([...seen, ...rest]).toEqual(await api.follow(interrupted));
  expect(rest.map(({ detail }) => detail)).toContain("It was interrupted, and will start again");
  expect(rest.at(-1).report).toMatchObject({ status: "ok", outputs: [{ values: [11] }, { values: [sumOf(600)] }] });
  expect((await api.reportOf(queued)).status).toBe("ok");
});

test("a run that is under way each time the server is killed is given up after three", async () => {
  const flags = `--data-dir ${temporaryFolder()}`;
  let [server, seen] = [await serve(flags), 0];
  const run = await server.api.submit(endless);
  for (const signal of ["SIGKILL", "SIGTERM", "SIGKILL", "SIGKILL"]) {
    const { id, phase } = (await server.api.follow(run, (event) => event.phase === "compile", seen)).at(-1);
    expect(phase).toBe("compile");
    await server.stop(signal);
    [server, seen] = [await serve(flags), id];
  }
  expect(causeOf(await server.api.reportOf(run))).toMatch(/^failed.*interrupted 3 times/);
});

test("a killed engine fails its run with the cause, and the next run goes on", async () => {
  const { api, pid } = await serve();
  const run = await api.submit(endless);
  await api.follow(run, ({ type }) => type === "output");
  const next = await api.submit(quick);
  process.kill(enginesOf(pid)[0], "SIGKILL");
  const report = await api.reportOf(run);
  expect([causeOf(report), report.outputs[0].values]).toEqual([expect.stringMatching(/^failed: SEAL.*killed/), [11]]);
  expect((await api.reportOf(next)).status).toBe("ok");
});

test("a killed run process takes its engine with it, and the next run goes on", async () => {
  const { api, pid } = await serve();
  const run = await api.submit(endless);
  await api.follow(run, isEvaluating);
  const [engine] = enginesOf(pid);
  process.kill(
    descendantsOf(pid).find((each) => descendantsOf(each).includes(engine)),
    "SIGKILL",
  );
  expect(causeOf(await api.reportOf(run))).toMatch(/^failed.*SIGKILL/);
  await expect.poll(() => isAlive(engine), patiently).toBe(false);
  expect((await api.run(quick)).status).toBe("ok");
});

test("a full disk refuses new work, loses no run under way, and is got over without a restart", async () => {
  const flags = `--data-dir ${temporaryFolder()}`;
  const { api, pid, stop } = await serve(flags);
  // The kernel then fails each of the server's writes to a file. Mounting a small disk would need root.
  const allowFiles = (bytes) => execFileSync("prlimit", ["--pid", `${pid}`, `--fsize=${bytes}:`]);
  const link = { source: clear.source, backends: ["clear"] };
  const run = await api.submit(products(400));
  await api.follow(run, isEvaluating);
  allowFiles(1);
  expect(await refusalOf(api.post("api/runs", clear))).toMatch(/^507 disk_full/);
  expect(await refusalOf(api.post("api/links", link))).toMatch(/^507 disk_full/);
  const events = await api.follow(run);
  expect(events.at(-1).report.status).toBe("ok");
  expect(await refusalOf(api.call("api/health"))).toMatch(/^503 unhealthy.*disk/);

  allowFiles("unlimited");
  await expect.poll(async () => (await api.call("api/health")).status, patiently).toBe(200);
  expect([(await api.run(clear)).status, (await api.post("api/links", link)).status]).toEqual(["ok", 201]);
  await stop("SIGKILL");
  expect(await (await serve(flags)).api.follow(run)).toEqual(events);
});
