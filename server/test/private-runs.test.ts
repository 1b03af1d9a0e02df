/** Private runs on a real server, with real encryption. */

import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { isVerified, outcomeOf } from "#dsl";
import { LocalCounterpart, PrivateSession, ServerCounterpart } from "#private";
import { record } from "../../e2e/recorder.ts";
import { startValkey, startWorker } from "../../e2e/servers.ts";
import { nodeTransport } from "../cli/node-transport.ts";
import { nodeHost } from "../engines/host.ts";
import { Client } from "../library/index.ts";
import { RUN_MIGRATIONS } from "../store/migrations.ts";
import { causeOf, isEvaluating, patiently, refusalOf, serve, temporaryFolder } from "./serving.ts";

const PAY = "input EncInt[] pay in [0, 999999]; input int rate = 3; int main() { print(pay[0] * pay[1] + rate); }";
const pay = (values, backend = "seal-bfv") => ({ source: PAY, backend, options: { inputs: { pay: values } } });
const products = (count) => ({
  source: `input EncInt a = 11; int main() { EncInt s; for (int i = 0; i < ${count}; i++) s += (a + i) * a; print(s); }`,
  backend: "seal-bfv",
  options: { modulus: 65537, opt: 0, threads: 1 },
});
const valuesOf = ({ outputs }) => outputs.flatMap(({ values }) => values);
const messagesOf = ({ exchange }) => exchange.map(({ message }) => message);
const kindsIn = (folder) =>
  readdirSync(join(folder, "private"))
    .map((file) => file.split("-")[0])
    .sort();

function sessionOn(access, runtime = "native") {
  const session = new PrivateSession(
    access ? new ServerCounterpart(access, nodeTransport) : new LocalCounterpart(nodeHost(runtime)),
  );
  onTestFinished(() => session.close());
  return (request, control) => session.run(request, nodeHost(runtime), control);
}

/** These are the ways in which a program might write a number. Four bytes would turn up in any ciphertexts by chance. */
function spellingsOf(number) {
  const [double, long] = [Buffer.alloc(8), Buffer.alloc(8)];
  double.writeDoubleLE(number);
  long.writeBigInt64LE(BigInt(Math.trunc(number)));
  return [Buffer.from(`${number}`), double, long];
}

test("no secret is in any request, reply, stored file or log", async () => {
  const folder = temporaryFolder();
  const server = await serve(`--data-dir ${folder} --log-level debug`);
  const recorder = await record(server.address);
  onTestFinished(recorder.close);
  const inputs = "Name,Salary,Rate\nMarjoribanks,73210987,5\nFeatherstonehaugh,61503329,6\n";
  const integers = `// Featherstonehaugh has a bonus of 48271366.
    input EncUint<28>[] pay; input int[] rate; input EncUint<28> bonus = 48271366;
    int main() { print(pay[0] + pay[1] + bonus); print(rate[1]); }`;
  const reals = "input EncDouble x in [0, 1e8] = 36917452.25; int main() { print(2 * x); }";
  const options = { inputs, columns: { pay: "Salary" }, seed: 90817263 };
  for (const [source, backend, runtime] of [
    [integers, "tfhe-shortint", "native"],
    [
      integers.replaceAll("EncUint<28>", "EncInt").replace(/(pay|bonus)(?=;| =)/g, "$1 in [0, 99999999]"),
      "lattigo-bgv",
      "wasm",
    ],
    [reals, "seal-ckks", "wasm"],
    [reals, "openfhe-ckks", "native"],
  ]) {
    const report = await sessionOn(
      { base: recorder.address },
      runtime,
    )({ source, backend, options: source === reals ? {} : options });
    expect([causeOf(report), isVerified(report), report.private]).toEqual([expect.stringMatching(/^ok/), true, true]);
    expect(valuesOf(report)).toEqual(source === reals ? [expect.closeTo(73834904.5, -2)] : [182985682, 6]);
  }
  await server.stop();
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const seen = Buffer.concat([
    recorder.traffic(),
    Buffer.from(server.log.join("\n")),
    ...files.map(({ parentPath, name }) => readFileSync(join(parentPath, name))),
  ]);
  const secrets = [73210987, 61503329, 48271366, 36917452.25, 182985682, 73834904.5, 90817263].flatMap(spellingsOf);
  expect([...secrets, "Marjoribanks", "Featherstonehaugh", "Salary"].filter((secret) => seen.includes(secret))).toEqual(
    [],
  );
  expect(
    ["pay[0] + pay[1] + bonus", '"rate":[5,6]', "fhe-playground keys 1", "Run finished"].filter(
      (text) => !seen.includes(text),
    ),
  ).toEqual([]);
  const inDatabase = files
    .filter(({ name }) => name.includes("sqlite"))
    .map(({ name }) => readFileSync(join(folder, name)));
  expect(Buffer.concat(inDatabase).length).toBeLessThan(2 ** 20);
});

test("a second query sends only its ciphertexts, and keys that were dropped are sent again", async () => {
  const folder = temporaryFolder();
  const first = await serve(`--data-dir ${folder} --token chalk`);
  const access = { base: first.address };
  const ask = sessionOn(access);
  await expect(ask(pay([6, 7]))).rejects.toMatchObject({ code: "token_required" });
  access.token = "chalk";
  const sent = [];
  const one = await ask(pay([6, 7]), {
    onTransfer: ({ message, done, bytes }) => message === "keys" && sent.push(done / bytes),
  });
  const two = await ask(pay([999999, 2]));
  expect([valuesOf(one), messagesOf(one), valuesOf(two), messagesOf(two)]).toEqual([
    [45],
    ["program", "interface", "keys", "request", "reply"],
    [2000001],
    ["request", "reply"],
  ]);
  expect([two.traffic, two.keysReused]).toEqual([{ ...one.traffic, keyBytes: 0 }, true]);
  expect([sent[0], sent.at(-1), sent.length > 3]).toEqual([0, 1, true]);
  expect(kindsIn(folder)).toEqual(["keys", "plan", "program", "reply", "reply"]);

  await first.stop();
  const forgetful = await serve(`--data-dir ${folder} --limit upload-age=1ms`);
  await expect.poll(() => kindsIn(folder), patiently).toEqual([]);
  await forgetful.stop();
  access.base = (await serve(`--data-dir ${folder}`)).address;
  const three = await ask(pay([0, 0]));
  expect([valuesOf(three), three.traffic, three.keysReused]).toEqual([[3], one.traffic, true]);
});

async function preparedOn(api, request = { ...pay([0, 0]), source: PAY }) {
  const { program } = await (await api.post("api/programs", request)).json();
  const client = await Client.create(program.interface);
  onTestFinished(() => client.close());
  const headers = { "content-type": "application/octet-stream" };
  const upload = (what, body, more) =>
    api.call(`api/programs/${program.id}/${what}`, { method: "POST", headers, body, ...more });
  return {
    program,
    client,
    upload,
    keys: await client.evaluationKeys(),
    request: await client.encrypt({ pay: [6, 7] }),
  };
}

test("bad keys and ciphertexts are refused by name, and leave nothing behind", async () => {
  const folder = temporaryFolder();
  const { api } = await serve(`--data-dir ${folder}`);
  const { program, client, upload, keys, request } = await preparedOn(api);
  const other = await preparedOn(api, { ...pay([0, 0]), source: PAY.replace("999999", "999") });
  const longer = (bytes) => Buffer.concat([bytes, Buffer.alloc(1)]);
  const unannounced = (bytes) => [new Blob([bytes]).stream(), { duplex: "half" }];
  const faults = [
    ["keys", [keys.subarray(0, -1)], /^400 bad_message: .*evaluation keys that was cut short/],
    ["keys", unannounced(keys.subarray(0, 1000)), /^400 .*cut short/],
    ["keys", [longer(keys)], /^400 .*too long/],
    ["keys", unannounced(longer(keys)), /^400 .*too long/],
    ["keys", [keys.slice().fill(255, 500, 520)], /^400 .*out of range/],
    ["keys", [keys.with(80, keys[80] ^ 1)], /^400 .*does not have the hash that it names/],
    ["keys", [other.keys], /^400 .*another program's interface/],
    ["keys", [await client.secretKey()], /^400 .*a secret key, where a set of evaluation keys is needed/],
    ["keys", ["{}", { headers: { "content-type": "application/json" } }], /^415 /],
    ["keys", ["hello"], /^400 .*not a set of evaluation keys/],
    ["runs", [request], /^409 keys_missing/],
  ];
  for (const [what, body, refusal] of faults) expect(await refusalOf(upload(what, ...body))).toMatch(refusal);
  expect((await upload("keys", keys)).status).toBe(201);
  expect(await refusalOf(upload("runs", request.slice().fill(255, 500, 520)))).toMatch(
    /^400 .*a request with a number that is out of range/,
  );
  expect(await refusalOf(upload("runs", request.subarray(0, 200)))).toMatch(/^400 .*a request that was cut short/);
  expect(await refusalOf(api.post("api/programs", { ...pay([0, 0]), plan: "" }))).toMatch(/^400 .*plan/);
  expect(await refusalOf(api.call(`api/programs/${program.id}0/keys/${client.keysHash}`))).toMatch(
    /^404 .*no such program/,
  );
  expect(kindsIn(folder)).toEqual(["keys", "plan", "plan", "program", "program"]);

  const run = await (await upload("runs", request)).json();
  expect(await api.reportOf(run)).toMatchObject({ status: "ok", private: true, outputs: [] });
  const reply = new Uint8Array(await (await api.call(`api/runs/${run.id}/reply`)).arrayBuffer());
  expect(await client.decrypt(reply)).toEqual([{ line: 1, values: [45] }]);
});

test("uploads count against limits, and a client's new keys replace its own oldest", async () => {
  const { keys: sample } = await preparedOn((await serve()).api);
  const limit = (name, sets) => `--limit ${name}=${Math.round(sets * sample.length)}b`;
  const { student, address } = await serve(
    `${limit("client-uploads", 1.5)} ${limit("uploads", 2.5)} ${limit("upload", 1.01)}`,
  );
  const [al, bo, cy] = await Promise.all([student(), student(), student()]);
  const uploaded = async (user) => {
    const { upload, keys, program, client, request } = await preparedOn(user);
    expect((await upload("keys", keys)).status).toBe(201);
    return {
      upload,
      request,
      isKept: async () => (await user.call(`api/programs/${program.id}/keys/${client.keysHash}`)).ok,
    };
  };
  const sets = [await uploaded(bo), await uploaded(al), await uploaded(al)];
  expect([await sets[1].isKept(), await sets[2].isKept(), await sets[0].isKept()]).toEqual([false, true, true]);
  const last = await uploaded(cy);
  expect([await sets[2].isKept(), await sets[0].isKept()]).toEqual([false, true]);
  expect(await refusalOf(last.upload("runs", last.request))).toMatch(/^429 too_many_uploads: .*for one client/);

  const deep = { ...pay([1, 2]), source: PAY.replace("+ rate", "* pay[0]").replace("999999", "99999") };
  expect(causeOf(await sessionOn({ base: address })(deep))).toMatch(
    /^unsupported: Its evaluation keys would take .* upload limit/,
  );
});

test("a run waits its turn, is cancelled, and outlasts a killed server", async () => {
  const folder = temporaryFolder();
  const server = await serve(`--data-dir ${folder}`);
  const [cancelling, events] = [new AbortController(), []];
  const watching = (control) => ({ ...control, onEvent: (event) => events.push(event) });
  const long = sessionOn({ base: server.address })(products(10_000), watching({ signal: cancelling.signal }));
  await expect.poll(() => events.some(isEvaluating), patiently).toBe(true);
  const next = sessionOn({ base: server.address })(pay([6, 7]), watching());
  await expect.poll(() => events.some(({ position }) => position === 1), patiently).toBe(true);

  await server.stop("SIGKILL");
  events.length = 0;
  await serve(`--data-dir ${folder} --port ${new URL(server.address).port}`);
  await expect.poll(() => events.some(isEvaluating), patiently).toBe(true);
  cancelling.abort();
  expect([(await long).status, valuesOf(await next)]).toEqual(["cancelled", [45]]);
  await expect.poll(() => kindsIn(folder).filter((kind) => kind.startsWith("re")), patiently).toEqual(["reply"]);
});

test("a worker evaluates from the disk, and no ciphertext passes through Redis", async () => {
  const valkey = await startValkey();
  onTestFinished(() => valkey.stop("SIGKILL"));
  const [recorder, folder] = [await record(valkey.url), temporaryFolder()];
  onTestFinished(recorder.close);
  const queue = recorder.address.replace("http", "redis");
  const { address } = await serve(`--queue ${queue} --data-dir ${folder}`);
  const work = async (dataFolder) => {
    const worker = await startWorker([
      "--queue",
      queue,
      "--library",
      "seal",
      ...(dataFolder ? ["--data-dir", dataFolder] : []),
    ]);
    onTestFinished(() => worker.stop("SIGKILL"));
    return worker;
  };
  const lost = await work(temporaryFolder());
  expect(causeOf(await sessionOn({ base: address })(pay([6, 7])))).toMatch(
    /^failed: .*A worker needs the server's data folder/,
  );
  await lost.stop();
  await work();
  expect(valuesOf(await sessionOn({ base: address })(pay([6, 7])))).toEqual([45]);
  expect([
    /Run|started/.test(recorder.traffic()),
    /fhe-playground (keys|request|reply|plan) 1/.test(recorder.traffic()),
  ]).toEqual([true, false]);
});

test("a run that was queued at version 1 is carried out", async () => {
  const [folder, stored] = [temporaryFolder(), (name) => new URL(`fixtures/${name}`, import.meta.url)];
  const evaluation = `${readFileSync(stored("evaluation-1.json"))}`;
  const { requests, reply, ...names } = JSON.parse(evaluation).names;
  const kept = (name) => join(folder, "private", `${name}.${"0".repeat(12)}.${"0".repeat(12)}`);
  mkdirSync(join(folder, "private"));
  for (const [kind, name] of Object.entries({ ...names, request: requests[0] }))
    copyFileSync(stored(kind === "program" ? "program-1.json" : `${kind}-1.bin`), kept(name));
  writeFileSync(kept(reply), "");
  const [database, id] = [new Database(join(folder, "runs.sqlite")), reply.split("-")[1]];
  database.exec(`${RUN_MIGRATIONS[0]}; PRAGMA user_version = 1;
    INSERT INTO runs (number, id, owner, client, address, backend, submitted_at) VALUES (1, '${id}', '', '', '', 'seal-bfv', 0);
    INSERT INTO requests VALUES (1, '${JSON.stringify(JSON.parse(evaluation))}')`);
  database.close();
  const { api } = await serve(`--data-dir ${folder}`);
  expect((await api.reportOf({ id })).status).toBe("ok");
  expect(Buffer.from(await (await api.call(`api/runs/${id}/reply`)).arrayBuffer())).toEqual(
    readFileSync(stored("reply-1.bin")),
  );
});

test("a real that is far below its range is called imprecise, and never verified", async () => {
  const ask = (x) =>
    sessionOn()({ source: `input EncDouble x in [0, 1e9] = ${x}; int main() { print(x * x); }`, backend: "seal-ckks" });
  const [large, small] = [await ask(7e8), await ask(7e-4)];
  expect([outcomeOf(large), valuesOf(large)]).toEqual(["verified", [expect.closeTo(4.9e17, -12)]]);
  expect([isVerified(small), causeOf(small)]).toEqual([
    false,
    expect.stringMatching(/sized for the declared ranges.*Narrow the ranges/),
  ]);
});
