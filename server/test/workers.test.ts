/** `serve --queue` and `worker`, on a real Valkey. */

import { expect, onTestFinished, test } from "vitest";
import { freePort, startValkey, startWorker } from "../../e2e/servers.ts";
import {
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

async function owned(starting) {
  const started = await starting;
  onTestFinished(() => started.stop("SIGKILL"));
  return started;
}

async function cluster() {
  const valkey = await owned(startValkey());
  const flags = `--queue ${valkey.url} --data-dir ${temporaryFolder()}`;
  const worker = (library = "seal") => owned(startWorker(["--queue", valkey.url, "--library", library]));
  return { ...(await serve(flags)), valkey, flags, worker };
}

const runsOf = ({ log }) => log.map((line) => JSON.parse(line)).filter(({ msg }) => msg === "Run started");

test("a run goes only to a worker that has its engine, and waits for one without holding up the rest", async () => {
  const { api, worker, pid } = await cluster();
  const seal = await worker("seal");
  const waiting = await api.submit({ ...quick, backend: "lattigo-bgv" });
  await api.follow(waiting, ({ detail }) => detail === "No worker has Lattigo yet");
  expect(await api.run(quick)).toMatchObject({ status: "ok", outputs: [{ values: [42] }] });
  const ready = async () =>
    (await (await api.call("api/backends")).json())
      .filter(({ runtimes }) => runtimes.includes("native"))
      .map(({ id }) => id);
  expect(await ready()).toEqual(["clear", "seal-bfv", "seal-bgv", "seal-ckks"]);
  const lattigo = await worker("lattigo");
  expect((await api.reportOf(waiting)).status).toBe("ok");
  expect([seal, lattigo].map((each) => runsOf(each).map(({ backend }) => backend))).toEqual([
    ["seal-bfv"],
    ["lattigo-bgv"],
  ]);

  const long = await api.submit(endless);
  await api.follow(long, isEvaluating);
  const [engine] = enginesOf(seal.pid);
  expect([isAlive(engine), enginesOf(pid)]).toEqual([true, []]);
  const next = await api.submit(quick);
  await api.follow(next, ({ position }) => position === 1);
  await api.cancel(long);
  expect([(await api.reportOf(long)).status, (await api.reportOf(next)).status]).toEqual(["cancelled", "ok"]);
  await expect.poll(() => isAlive(engine), patiently).toBe(false);
});

test.each([
  ["a killed worker", "SIGKILL", null],
  ["a worker that is shut down", "SIGTERM", 0],
])("%s leaves no process, and its run goes to another", async (_, signal, status) => {
  const { api, worker } = await cluster();
  const [first, run] = [await worker(), await api.submit(products(600))];
  await api.follow(run, isEvaluating);
  const processes = descendantsOf(first.pid);
  expect(await first.stop(signal)).toBe(status);
  await expect.poll(() => processes.filter(isAlive), patiently).toEqual([]);
  const second = await worker();
  const events = await api.follow(run);
  expect(events.filter(({ detail }) => detail === "It was interrupted, and will start again")).toHaveLength(1);
  expect([events.at(-1).report.outputs[1].values, runsOf(second).length]).toEqual([[sumOf(600)], 1]);
});

test("a worker finishes its run while the server is killed, and the next server has the report", async () => {
  const { api, worker, stop, flags } = await cluster();
  const [only, run] = [await worker(), await api.submit(products(400))];
  await api.follow(run, isEvaluating);
  const queued = await api.submit(quick);
  await stop("SIGKILL");
  await expect.poll(() => only.log.join(), patiently).toMatch(/Run ended/);
  const next = (await serve(flags)).api;
  expect((await next.reportOf(run)).outputs[1].values).toEqual([sumOf(400)]);
  expect((await next.reportOf(queued)).status).toBe("ok");
  expect(runsOf(only)).toHaveLength(2);
});

test("a killed Valkey that comes back empty loses no run", async () => {
  const { api, worker, valkey } = await cluster();
  const [, run] = [await worker(), await api.submit(products(1000))];
  await api.follow(run, isEvaluating);
  await valkey.stop("SIGKILL");
  await expect.poll(async () => (await api.call("api/health")).status, patiently).toBe(503);
  expect(await refusalOf(api.call("api/health"))).toMatch(/Redis cannot be reached/);
  const meanwhile = await api.submit(quick);
  await owned(startValkey(valkey.port));
  expect([(await api.reportOf(run)).status, (await api.reportOf(meanwhile)).status]).toEqual(["ok", "ok"]);
});

test("a queue that cannot be reached is named, without its password", async () => {
  const refusal = await startWorker(["--queue", `redis://:hunter2@127.0.0.1:${await freePort()}`]).catch(String);
  expect(refusal).toMatch(/status 1.*The queue at 127.0.0.1:\d+ cannot be reached/s);
  expect(refusal).not.toMatch(/hunter2/);
});
