import { randomBytes } from "node:crypto";
import { getPriority } from "node:os";
import { expect, test } from "vitest";
import { STANDARD_LIMITS, withLimit } from "../limits.ts";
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
} from "./serving.ts";

const program = (body, options = {}) => ({ source: `int main() { ${body} }`, backend: "clear", options });
const hasStarted = (events) => events.some(({ phase }) => phase === "compile");
const padded = (bytes) => ({ ...clear, source: `${clear.source} // ${randomBytes(bytes / 2).toString("hex")}` });

test("limits are read as operators write them", () => {
  const read = (setting) => withLimit(STANDARD_LIMITS, setting);
  expect([read("time=1.5min").time, read("Memory = 2 GiB").memory, read("steps=5M").steps]).toEqual([
    90_000,
    2 ** 31,
    5e6,
  ]);
  expect(() => read("time=15")).toThrow(/as in time=90s or 15min/);
  expect(() => read("queue=0")).toThrow(/as in queue=500/);
  expect(() => read("nesting=999")).toThrow(/at most 256/);
  expect(() => read("speed=1")).toThrow(/The limits are source, inputs/);
});

test("the limits on source and inputs", async () => {
  const { api } = await serve();
  expect(await refusalOf(api.post("api/runs", padded(2 ** 20)))).toMatch(/^413 too_large: The source.*1 MiB/);
  const inputs = "1".repeat(2 ** 24 + 1);
  expect(await refusalOf(api.post("api/runs", { ...clear, options: { inputs } }))).toMatch(/^413 too_large.*16 MiB/);
  const small = await serve("--limit source=1KiB --limit inputs=1KiB");
  expect(await refusalOf(small.api.post("api/runs", padded(100_000)))).toMatch(
    /^413.*1 KiB of source and 1 KiB of inputs/,
  );
});

test.each([
  ["nesting", 8, `print(${"(".repeat(20)}1${")".repeat(20)});`],
  ["steps", 500, "while (true) {}"],
  ["elements", 50, "int[] a = new int[100]; print(a[0]);"],
  ["nodes", 50, "EncInt a = 1, s; for (int i = 0; i < 100; i++) s += a; print(s);"],
  ["prints", 5, "for (int i = 0; i < 10; i++) print(i);"],
])("the limit on %s", async (name, limit, body) => {
  const { api } = await serve(`--limit ${name}=${limit}`);
  expect(causeOf(await api.run(program(body)))).toMatch(new RegExp(`^invalid.*limit of ${limit} `));
});

test.each([
  ["compile-time", "200ms", "while (true) {}", /^invalid: Compiling.*time limit of 200 ms/],
  ["compile-memory", "200MiB", "EncInt a = 1, s; while (true) s += a;", /^invalid: Compiling.*memory limit of 200 MiB/],
])("the limit on %s", async (name, limit, body, cause) => {
  const { api } = await serve(`--limit ${name}=${limit} --limit steps=9000m --limit nodes=1000m`);
  expect(causeOf(await api.run(program(body)))).toMatch(cause);
});

test("a program that is slow to compile holds up neither the server nor a small one", async () => {
  const { api } = await serve("--limit steps=9000m");
  const slow = await api.submit(program("while (true) {}"));
  expect((await api.run(quick)).status).toBe("ok");
  expect((await api.read(slow)).state).toBe("queued");
});

test("a run that is cancelled during its quick check leaves the compiler warm for the next", async () => {
  const { api, pid } = await serve();
  const mistaken = program("print(missing);");
  await api.run(mistaken);
  const [compiler] = descendantsOf(pid);
  process.kill(compiler, "SIGSTOP");
  const run = await api.submit(clear);
  await api.cancel(run);
  expect((await api.reportOf(run)).status).toBe("cancelled");
  process.kill(compiler, "SIGCONT");
  expect(causeOf(await api.run(mistaken))).toMatch(/^invalid.*missing/);
  expect(descendantsOf(pid)).toEqual([compiler]);
});

test("a run that is cancelled during its slow check stops the compiler", async () => {
  const { api, pid } = await serve("--limit steps=9000m --limit compile-time=10min");
  await api.run(program("print(missing);"));
  const [quickCompiler] = descendantsOf(pid);
  const run = await api.submit(program("while (true) {}"));
  const slowCompilers = () => descendantsOf(pid).filter((each) => each !== quickCompiler);
  await expect.poll(slowCompilers, patiently).toHaveLength(1);
  await api.cancel(run);
  await expect.poll(slowCompilers, patiently).toEqual([]);
});

test.each([
  ["time", "2s", endless, /^unsupported: This would take about .* past the server's time limit of 2 s/],
  ["time", "2s", { ...quick, options: { repeat: 1000 } }, /^unsupported.*fewer repeats/],
  ["memory", "1MiB", quick, /^unsupported.*limit of 1 MiB/],
])("the limit on %s refuses a run by its estimate, before it is queued", async (name, limit, request, cause) => {
  const { api } = await serve(`--limit ${name}=${limit}`);
  const events = await api.follow(await api.submit(request));
  expect(causeOf(events.at(-1).report)).toMatch(cause);
  expect([hasStarted(events), events.some(({ position }) => position)]).toEqual([false, false]);
});

test("the limit on time kills a run that passes it", async () => {
  const { api, pid } = await serve("--limit time=10s");
  const run = await api.submit(products(300));
  await api.follow(run, ({ phase }) => phase === "evaluate");
  const [engine] = enginesOf(pid);
  process.kill(engine, "SIGSTOP");
  expect(causeOf(await api.reportOf(run))).toMatch(/^failed.*time limit of 10 s/);
  await expect.poll(() => isAlive(engine), patiently).toBe(false);
});

test("the limit on memory kills a run that passes it", async () => {
  // The estimate is the engine's, which is small. The compiler's arrays are not.
  const { api } = await serve("--limit memory=150MiB");
  const body = "EncInt a = 1, s; for (int i = 0; i < 1500000; i++) s += a; print(s);";
  const events = await api.follow(await api.submit(program(body, { modulus: 65537 })));
  expect([hasStarted(events), causeOf(events.at(-1).report)]).toEqual([
    true,
    expect.stringMatching(/^failed.*memory limit of 150 MiB/),
  ]);
  expect((await api.run(clear)).status).toBe("ok");
});

test("the limits on the queue, on an address's runs in it and on a client's", async () => {
  const server = await serve("--limit client-queue=2 --limit address-queue=3 --limit queue=4 --trust-proxy 127.0.0.1");
  const [first, second, elsewhere] = [
    await server.student(),
    await server.student(),
    server.user({ "x-forwarded-for": "192.0.2.1" }),
  ];
  const refusal = (user) => refusalOf(user.post("api/runs", endless));
  const runs = [await first.submit(endless), await first.submit(endless)];
  expect(await refusal(first)).toMatch(/^429 too_many_runs.*2 unfinished runs for one client/);
  await second.submit(endless);
  expect(await refusal(second)).toMatch(/^429 too_many_runs.*3 unfinished runs for one address/);
  await elsewhere.submit(endless);
  expect(await refusal(elsewhere)).toMatch(/^503 queue_full.*limit of 4 runs/);
  await first.cancel(runs[1]);
  expect((await second.post("api/runs", endless)).status).toBe(202);
});

test.each(["posts", "requests"])("the limits on a client's and an address's %s", async (what) => {
  const server = await serve(`--limit client-${what}=3 --limit address-${what}=7`);
  const [greedy, classmate] = [await server.student(), await server.student()];
  const ask = (user) => (what === "posts" ? user.post("api/runs", clear) : user.call("api/backends"));
  for (let i = 0; i < 3; i++) expect((await ask(greedy)).ok).toBe(true);
  for (let i = 0; i < 10; i++)
    expect(await refusalOf(ask(greedy))).toMatch(/^429 rate_limited.*limit of 3 .* one client/);
  for (let i = 0; i < 2; i++) expect((await ask(classmate)).ok).toBe(true);
  // Another address's name is not believed without --trust-proxy.
  const others = await Promise.all([1, 2, 3].map((i) => ask(server.user({ "x-forwarded-for": `192.0.2.${i}` }))));
  const refused = others.find(({ ok }) => !ok);
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect(await refusalOf(refused)).toMatch(/^429 rate_limited.*limit of 7 .* one address/);
});

test("an IPv6 /64 is one address, in rates and in the queue, and a mapped IPv4 address is itself", async () => {
  const server = await serve("--limit address-requests=3 --limit address-queue=1 --trust-proxy 127.0.0.1");
  const from = (address) => server.user({ "x-forwarded-for": address });
  const statusesOf = async (...addresses) => {
    const statuses = [];
    for (const address of addresses) statuses.push((await from(address).call("api/health")).status);
    return statuses;
  };
  const network = ["2001:db8:0:1::1", "2001:DB8:0:1:ffff::2", "2001:0db8:0000:0001:1:2:3:4", "2001:db8:0:1::5%eth0"];
  expect(await statusesOf(...network, "2001:db8:0:2::1", "no address")).toEqual([200, 200, 200, 429, 200, 200]);
  const mapped = ["192.0.2.1", "::ffff:192.0.2.1", "::ffff:c000:201", "192.0.2.1", "::ffff:192.0.2.2"];
  expect(await statusesOf(...mapped)).toEqual([200, 200, 200, 429, 200]);
  await from("2001:db8:0:3::1").submit(endless);
  expect(await refusalOf(from("2001:db8:0:3::2").post("api/runs", clear))).toMatch(/^429 too_many_runs/);
});

test("new runs are checked and given their places while an engine has the cores, at the engine's priority", async () => {
  const { api, pid } = await serve();
  await api.follow(await api.submit({ ...endless, options: { modulus: 65537, opt: 0 } }), isEvaluating);
  expect((await api.follow(await api.submit(quick), ({ position }) => position)).at(-1).position).toBe(1);
  const priorities = descendantsOf(pid).map((each) => getPriority(each));
  expect(priorities.length).toBeGreaterThanOrEqual(3);
  expect(new Set(priorities)).toEqual(new Set([getPriority(pid)]));
});

test("a class behind one address works under the standard limits", async () => {
  const server = await serve();
  const students = await Promise.all(Array.from({ length: 200 }, server.student));
  const reports = await Promise.all(students.map((each, i) => each.run(program(`EncInt a = ${i}; print(a * a);`))));
  expect(reports.map(({ outputs }) => outputs[0].values[0])).toEqual(students.map((_, i) => i * i));
});

test("the limit on an address's streams", async () => {
  const { api } = await serve("--limit address-streams=1");
  const run = await api.submit(endless);
  const open = await api.call(`api/runs/${run.id}/events`);
  expect(await refusalOf(api.call(`api/runs/${run.id}/events`))).toMatch(/^429 too_many_streams/);
  await open.body.cancel();
  await expect.poll(() => api.follow(run, isEvaluating).then(Boolean, () => false), patiently).toBe(true);
});

test("the limit on the store prunes the oldest runs, and never a link", async () => {
  const { api } = await serve("--limit store=300KiB");
  const { id } = await (await api.post("api/links", { source: "kept", backends: ["clear"] })).json();
  const runs = [];
  for (let i = 0; i < 12; i++) {
    runs.push(await api.submit(padded(40_000)));
    await api.reportOf(runs[i]);
  }
  expect(await refusalOf(api.call(`api/runs/${runs[0].id}`))).toMatch(/^404.*pruned/);
  expect(await refusalOf(api.post("api/runs", padded(400_000)))).toMatch(/^507 store_full.*300 KiB/);
  expect((await api.read(runs[10])).report.status).toBe("ok");
  expect((await api.call(`api/links/${id}`)).status).toBe(200);
});

test("the limits on one short link, and on all of them", async () => {
  const { api } = await serve("--limit link=50KiB --limit links=100KiB");
  const link = (bytes) => ({ source: padded(bytes).source, backends: ["clear"] });
  const first = link(40_000);
  expect(await refusalOf(api.post("api/links", link(60_000)))).toMatch(/^413 too_large.*50 KiB/);
  expect((await api.post("api/links", first)).status).toBe(201);
  expect(await refusalOf(api.post("api/links", link(50_000)))).toMatch(/^507 store_full.*100 KiB/);
  expect((await api.post("api/links", first)).status).toBe(201);
});
