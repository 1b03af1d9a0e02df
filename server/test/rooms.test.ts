/** Rooms on a real server, with real keys and ciphertexts. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { EXAMPLES } from "#workloads";
import { answerThroughCrash, bytesOf } from "../../e2e/rooms.ts";
import { startValkey, startWorker } from "../../e2e/servers.ts";
import { school, total } from "./rooms.ts";
import { patiently, refusalOf } from "./serving.ts";

const [salary, vote, auction] = EXAMPLES.filter(({ room }) => room);
const fingerprintOf = (bytes) => createHash("sha256").update(bytes).digest("hex").slice(0, 12);

async function answerAll(room, student, rows) {
  for (const row of rows) await bytesOf(room.answer(await student(), await room.encrypt(row)));
}

test("200 students at one address answer at once, a crash loses none, and the mean is right", async () => {
  const { open, student, restart, files } = await school();
  const room = await open(salary, 200);
  const salaries = Array.from({ length: 200 }, (_, i) => (i * 7919) % 200_000);
  const answers = await Promise.all(
    salaries.map(async (salary) => ({ student: await student(), request: await room.encrypt({ salary }) })),
  );
  expect(await answerThroughCrash(room, answers, restart)).toBeGreaterThanOrEqual(50);
  const [{ count, arrivals }] = await room.follow(() => true);
  expect([count, arrivals.map(({ fingerprint }) => fingerprint).sort()]).toEqual([
    200,
    answers.map(({ request }) => fingerprintOf(request)).sort(),
  ]);
  const uploads = () => files().filter((name) => name.startsWith("room-")).length;
  expect(uploads()).toBe(201);
  expect(await room.close()).toMatchObject({ stage: "closed", count: 200 });
  // Only the public key is left.
  expect(uploads()).toBe(1);
  expect(await room.decrypt()).toEqual([expect.closeTo(salaries.reduce((a, b) => a + b) / 200, 2)]);
  await room.teacher.call(room.route, { method: "DELETE" });
  expect(files()).toEqual([]);
});

test("the result is for those who came, in the vote, in the auction, and with a secret of the teacher's", async () => {
  const { open, student } = await school();
  const source = `input EncInt bonus in [0, 50] = 0; input EncInt[][] marks in [0, 9] = {{0, 0}};
    int main() { EncInt t = bonus; for (int i = 0; i < marks.size; i++) t += marks[i][0] * marks[i][1]; print(t); }`;
  for (const [request, capacity, rows, own, expected] of [
    [vote, 10, [2, 0, 2, 2].map((vote) => ({ vote })), {}, [1, 0, 3]],
    [auction, 4, [3, 7, 2].map((bid) => ({ bid })), {}, [7]],
    [{ source, backend: "lattigo-bgv" }, 5, [{ marks: [2, 3] }, { marks: [9, 8] }], { bonus: 41 }, [119]],
  ]) {
    const room = await open(request, capacity, own);
    await answerAll(room, student, rows);
    expect(await room.close()).toMatchObject({ stage: "closed" });
    expect(await room.decrypt()).toEqual(expected);
  }
});

test("a browser's later answer replaces its own and nobody else's: in turn, at once, and after a restart", async () => {
  const { open, student, restart, files } = await school();
  const [room, ada, bob] = [await open(total, 2), await student(), await student()];
  const send = async (who, pay) => (await room.answer(who, await room.encrypt({ pay }))).json();
  const several = await Promise.all([1, 2, 3, 4].map((pay) => room.encrypt({ pay })));
  await Promise.all(several.map((request) => bytesOf(room.answer(ada, request))));
  expect((await room.read()).count).toBe(1);
  const bobs = await send(bob, 500);
  const kept = files().length;
  await restart();
  // The room is full, and Ada still has her row.
  const adas = await send(ada, 30);
  expect([adas.row, bobs.row, files().length]).toEqual([0, 1, kept]);
  const views = await Promise.all([ada, bob, await student()].map((who) => room.read(who)));
  expect(views.map(({ own }) => own)).toEqual([adas, bobs, undefined]);
  await room.close();
  expect(await room.decrypt()).toEqual([530, 2]);
});

test("an upload that was overtaken does not undo the later answer, and one that ends after closing is refused", async () => {
  const { open, student, files } = await school();
  const [room, ada, bob] = [await open(), await student(), await student()];
  async function begun(who, pay) {
    const [request, { readable, writable }] = [await room.encrypt({ pay }), new TransformStream()];
    const [writer, before] = [writable.getWriter(), files().length];
    const response = room.answer(who, readable);
    await writer.write(request.subarray(0, 1000));
    await expect.poll(() => files().length, patiently).toBeGreaterThan(before);
    return () => Promise.all([response, writer.write(request.subarray(1000)), writer.close()]).then(([done]) => done);
  }
  const [finishAdas, finishBobs] = [await begun(ada, 1), await begun(bob, 100)];
  const later = await (await room.answer(ada, await room.encrypt({ pay: 20 }))).json();
  expect(await (await finishAdas()).json()).toEqual(later);
  await room.close();
  expect(await refusalOf(finishBobs())).toMatch(/^409 room_closed/);
  expect(await room.decrypt()).toEqual([20, 1]);
});

test("no route, and no line of the log, gives any part of a student's ciphertext", async () => {
  const { open, student, opener, log } = await school("--log-level debug");
  const [room, ada] = [await open(), await student()];
  const request = Buffer.from(await room.encrypt({ pay: 777 }));
  const seen = [await bytesOf(room.answer(ada, request))];
  await answerAll(room, student, [{ pay: 5 }]);
  const { paths } = await (await ada.call("api/openapi.json")).json();
  const routes = Object.keys(paths).filter((path) => paths[path].get && path.includes("{id}"));
  async function readEverything() {
    for (const who of [room.teacher, opener, ada]) {
      for (const route of routes.filter((path) => path !== "/api/rooms/{id}/events"))
        seen.push(new Uint8Array(await (await who.call(route.replace("{id}", room.given.id))).arrayBuffer()));
      seen.push(Buffer.from(JSON.stringify(await room.follow(() => true, who))));
    }
  }
  await readEverything();
  await room.close();
  await readEverything();
  const all = Buffer.concat([...seen, Buffer.from(log().join("\n"))]);
  expect(all.includes(await bytesOf(room.teacher.call(`${room.route}/reply`)))).toBe(true);
  const body = request.subarray(request.indexOf("\n") + 1);
  const pieces = Array.from({ length: Math.floor(body.length / 97) }, (_, i) => body.subarray(97 * i, 97 * i + 12));
  const forms = pieces.flatMap((piece) => [piece, piece.toString("hex"), piece.toString("base64")]);
  expect(forms.filter((form) => all.includes(form))).toEqual([]);
  expect(log().filter((line) => line.includes(room.given.id) || line.includes(room.given.teacherToken))).toEqual([]);
});

test("a stream tells of each arrival, the published result and the end, and resumes where it was", async () => {
  const { open, student } = await school();
  const [room, ada] = [await open(), await student()];
  const stream = ada.stream(`${room.route}/events`);
  const until = async (isEnough) => {
    for (;;) {
      const event = JSON.parse((await stream.next()).value.data);
      if (isEnough(event)) return event;
    }
  };
  expect(await until(() => true)).toEqual({ stage: "open", count: 0, arrivals: [] });
  const request = await room.encrypt({ pay: 1 });
  await room.answer(ada, request);
  const arrival = {
    number: 1,
    row: 0,
    bytes: request.length,
    at: expect.any(Number),
    fingerprint: fingerprintOf(request),
  };
  expect(await until(() => true)).toEqual({ stage: "open", count: 1, arrivals: [arrival] });
  await answerAll(room, student, [{ pay: 2 }]);
  for await (const { id, data } of ada.stream(`${room.route}/events`, 1)) {
    expect([id, JSON.parse(data).arrivals.map(({ row }) => row)]).toEqual([2, [1]]);
    break;
  }
  await room.close();
  await room.teacher.post(`${room.route}/result`, { text: "<b>Sum</b>: 3\nof 2" });
  expect(await until(({ result }) => result)).toMatchObject({ stage: "closed", result: "<b>Sum</b>: 3\nof 2" });
  await room.teacher.call(room.route, { method: "DELETE" });
  await until(({ stage }) => stage === "ended");
  expect((await stream.next()).done).toBe(true);
});

test("a room that cannot be computed says why and goes on, and one that is closing outlasts a crash", async () => {
  const valkey = await startValkey();
  onTestFinished(() => valkey.stop("SIGKILL"));
  const { open, student, restart, folder, files } = await school(`--queue ${valkey.url}`);
  const room = await open();
  await answerAll(room, student, [{ pay: 4 }]);
  await room.teacher.post(`${room.route}/close`, {});
  const worker = (...flags) => startWorker(["--queue", valkey.url, "--library", "seal", ...flags]);
  // This one looks for the room's files in the wrong place.
  const astray = await worker("--data-dir", join(folder, "elsewhere"));
  onTestFinished(() => astray.stop("SIGKILL"));
  expect(await room.settled()).toMatchObject({ stage: "open", fault: expect.stringContaining("data folder") });
  await astray.stop();

  await answerAll(room, student, [{ pay: 5 }]);
  await room.teacher.post(`${room.route}/close`, {});
  await restart();
  expect(await room.read()).toMatchObject({ stage: "closing", count: 2 });
  await expect.poll(async () => (await (await room.teacher.call("api/health")).json()).queued ?? 1, patiently).toBe(1);
  await restart("SIGTERM");
  const able = await worker();
  onTestFinished(() => able.stop("SIGKILL"));
  expect(await room.settled()).toEqual(expect.not.objectContaining({ fault: expect.anything() }));
  await restart();
  expect(await room.decrypt()).toEqual([9, 2]);
  await room.teacher.call(room.route, { method: "DELETE" });
  expect(files()).toEqual([]);
});

test("ending a room spares another of the same program, and an expired one leaves nothing on the disk", async () => {
  const { open, student, restart, folder, files } = await school();
  const [first, second] = [await open(), await open()];
  await first.teacher.call(first.route, { method: "DELETE" });
  expect(await refusalOf(first.teacher.call(first.route))).toMatch(/^404 no_such_room/);
  await answerAll(second, student, [{ pay: 8 }]);
  await second.close();
  expect(await second.decrypt()).toEqual([8, 1]);

  const { closing } = JSON.parse(readFileSync(join(folder, "rooms", second.given.id, "state.json"), "utf8"));
  expect(await refusalOf(second.teacher.call(`api/runs/${closing.run}`))).toMatch(/^404 not_found/);

  const path = join(folder, "rooms", second.given.id, "room.json");
  const stored = JSON.parse(readFileSync(path, "utf8"));
  expect(stored.expiresAt - stored.openedAt).toBe(24 * 3_600_000);
  await restart("SIGKILL", () => writeFileSync(path, JSON.stringify({ ...stored, expiresAt: stored.openedAt })));
  expect(await refusalOf(second.teacher.call(second.route))).toMatch(/^404 no_such_room/);
  await expect.poll(files, patiently).toEqual([]);
  const others = readdirSync(folder).filter((name) => name.includes("sqlite"));
  const rest = Buffer.concat(others.map((name) => readFileSync(join(folder, name))));
  expect(["A question", "pay.size"].filter((text) => rest.includes(text))).toEqual([]);
});
