import fc from "fast-check";
import { expect, test } from "vitest";
import { timeLeft } from "../../wasm/runtime/time-left.ts";
import { FairScheduler } from "../queue/fair-scheduler.ts";
import { allowedCores, shareCores } from "../running/cores.ts";
import { readProc } from "../running/usage.ts";
import { endless, enginesOf, isEvaluating, patiently, products, quick, serve } from "./serving.ts";

const run = (client, seconds, submittedAt = 0) => ({ client, costMs: 1000 * seconds, submittedAt });

/** Serves until nothing waits. `arrivals` gives those that come during each run. */
function served(waiting, arrivals = () => [], took = ({ costMs }) => costMs) {
  const [scheduler, order] = [new FairScheduler(), []];
  for (let [line, now] = [waiting, 0]; line.length > 0; ) {
    const [next, ...rest] = scheduler.order(line, new Set());
    scheduler.start(next);
    order.push(next);
    now += took(next);
    line = [...rest, ...arrivals(order.length, now)];
    scheduler.order(line, new Set([next.client]));
    scheduler.end(next, took(next));
  }
  return order;
}

const names = (order) => order.map(({ client }) => client).join("");

test("clients take turns, and one who comes late goes next", () => {
  const many = (client) => Array.from({ length: 4 }, () => run(client, 0.1));
  expect(names(served([...many("a"), ...many("b")]))).toBe("abababab");
  expect(names(served(many("a"), (count) => (count === 2 ? [run("b", 0.2)] : [])))).toBe("aabaa");
});

test("a short run passes long ones, its own client's too", () => {
  expect(served([run("a", 600), run("b", 300), run("a", 2, 5000)]).map(({ costMs }) => costMs / 1000)).toEqual([
    2, 300, 600,
  ]);
});

test("a client pays for a run that takes longer than its estimate", () => {
  const waiting = ["a", "a", "b", "b", "b"].map((client) => run(client, 1));
  expect(names(served(waiting, undefined, ({ client }) => (client === "a" ? 10_000 : 1000)))).toBe("abbba");
});

test("a long run is not starved by short ones, whoever sends them", () => {
  const senders = fc.constantFrom(
    () => "a",
    () => "b",
    (count) => `new ${count}`,
  );
  const property = fc.property(fc.integer({ min: 2, max: 100 }), senders, (seconds, senderOf) => {
    const long = run("a", seconds);
    const order = served([long, run(senderOf(0), 1)], (count, now) =>
      count < 300 ? [run(senderOf(count), 1, now)] : [],
    );
    expect(order.indexOf(long)).toBeLessThanOrEqual(seconds);
  });
  fc.assert(property, { seed: 6, numRuns: 30 });
});

test("everyone sees their place, and a newcomer's short run goes before a backlog", async () => {
  const server = await serve();
  const [hog, newcomer] = [await server.student(), await server.student()];
  const first = await hog.submit(endless);
  await hog.follow(first, isEvaluating);
  const backlog = [await hog.submit(products(5000)), await hog.submit(products(5000))];
  const places = (runs) => Promise.all(runs.map(async (each) => (await hog.read(each)).position));
  await expect.poll(() => places(backlog), patiently).toEqual([1, 2]);
  const short = await newcomer.submit(quick);
  await expect.poll(() => places([short, ...backlog]), patiently).toEqual([1, 2, 3]);
  expect((await hog.follow(backlog[1], ({ position }) => position === 3)).at(-1).waitMs).toBeGreaterThan(0);
  await hog.cancel(first);
  expect((await newcomer.reportOf(short)).status).toBe("ok");
  await expect.poll(() => places(backlog), patiently).toEqual([undefined, 1]);
});

test("cores are shared out whole, with one kept back where there are three or more", () => {
  expect(shareCores([0, 1], {})).toEqual({ runners: [[0, 1]], spare: [] });
  expect(shareCores([0, 1, 2, 3], {})).toEqual({ runners: [[1, 2, 3]], spare: [0] });
  expect(shareCores([2, 3, 6, 7, 8], { runs: 2 })).toEqual({
    runners: [
      [3, 6],
      [7, 8],
    ],
    spare: [2],
  });
  expect(() => shareCores([0, 1], { runs: 2, cores: 2 })).toThrow(/is 4, and this machine has 2/);
});

test.runIf(allowedCores().length >= 2)(
  "runs that go at once have their cores to themselves, and say how many",
  async () => {
    const { api, pid } = await serve("--runs 2 --cores 1");
    const runs = [await api.submit(endless), await api.submit(endless)];
    for (const each of runs) await api.follow(each, isEvaluating);
    const cores = enginesOf(pid).map((engine) =>
      Number(/Cpus_allowed_list:(.*)/.exec(readProc(`${engine}/status`))[1]),
    );
    expect(cores.sort((a, b) => a - b)).toEqual(allowedCores().slice(-2));
    await api.cancel(runs[0]);
    const { environment } = await api.run({ ...quick, options: { threads: 8 } });
    expect(environment).toMatchObject({ cores: 1, threads: 1 });
  },
);

test("a run that another server's run disturbs says so, and is not given out again", async () => {
  const [{ api }, neighbour] = [await serve("--cores 1"), await serve("--cores 1")];
  await neighbour.api.follow(await neighbour.api.submit(endless), isEvaluating);
  expect((await api.run(products(300))).environment.othersShare).toBeGreaterThan(0.1);
  const again = await api.follow(
    await api.submit({ ...products(300), reuse: true }),
    ({ phase }) => phase === "compile",
  );
  expect(again.at(-1).phase).toBe("compile");
});

test("the time left starts from the estimate, and follows what is measured", () => {
  const estimate = { keygenMs: 100, encryptMs: 200, evaluateMs: 1000, decryptMs: 0 };
  expect(timeLeft(estimate, { phase: "encrypt", share: 0, elapsedMs: 0 }, [], 2)).toBe(1200 + 1300);
  expect(timeLeft(estimate, { phase: "evaluate", share: 0.25, elapsedMs: 60_000 }, []) / 180_000).toBeCloseTo(1, 1);
  const measured = { ...estimate, evaluateMs: 5000 };
  expect(timeLeft(estimate, { phase: "evaluate", share: 0, elapsedMs: 0 }, [measured], 3)).toBe(5000 + 5300);
});
