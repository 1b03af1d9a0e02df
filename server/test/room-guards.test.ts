/** What a room refuses, and what it makes of its own files. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { Client } from "#private";
import { bytesOf, roomRequest, upload } from "../../e2e/rooms.ts";
import { nodeHost } from "../engines/host.ts";
import { school, TOKEN, total } from "./rooms.ts";
import { patiently, refusalOf, temporaryFolder } from "./serving.ts";

test("opening takes the class token, running a room its own, and answering neither", async () => {
  const { create, open, student, opener, user } = await school();
  const [room, other, ada] = [await create(), await open(), await student()];
  const post = (who, part, body = {}) => who.post(`${room.route}/${part}`, body);
  expect(await refusalOf(ada.post("api/rooms", roomRequest(total, 3)))).toMatch(/^401 token_required/);
  expect(await refusalOf(room.teacher.post("api/runs", total))).toMatch(/^401 token_required/);
  const keys = await room.keys.evaluationKeys();
  for (const who of [ada, opener, other.teacher, user({ authorization: `Bearer ${room.given.id}` })]) {
    const attempts = [
      ...["keys", "public-key", "inputs"].map((part) => upload(who, `${room.route}/${part}`, keys)),
      ...["reply", "teaching"].map((part) => who.call(`${room.route}/${part}`)),
      post(who, "close"),
      post(who, "result", { text: "1" }),
      who.call(room.route, { method: "DELETE" }),
    ];
    for (const attempt of attempts) expect(await refusalOf(attempt)).toMatch(/^403 not_teacher/);
  }
  expect(JSON.stringify(await room.read(ada))).not.toMatch(new RegExp(`${room.given.teacherToken}|${TOKEN}`));
  const link = await ada.call(`r/${room.given.id.toUpperCase()}`);
  expect(link.headers.get("location")).toBe(`../room.html#${room.given.id}`);
});

test("each stage refuses by name what is not its own, and a bad answer leaves nothing behind", async () => {
  const { create, open, student, user, files } = await school();
  const [room, other, ada] = [await create(total, 1), await open(total, 1), await student()];
  const { teacher, route, keys } = room;
  const foreign = await other.encrypt({ pay: 1 });
  expect(await refusalOf(room.answer(ada, foreign))).toMatch(/^409 room_not_open/);
  expect(await refusalOf(upload(teacher, `${route}/public-key`, await keys.publicKey()))).toMatch(/^409 keys_missing/);
  await room.equip();
  await room.equip();
  for (const [part, body] of [
    ["keys", await other.keys.evaluationKeys()],
    ["public-key", await other.keys.publicKey()],
  ])
    expect(await refusalOf(upload(teacher, `${route}/${part}`, body))).toMatch(/^400 .*other keys than this room's/);
  expect(await refusalOf(upload(teacher, `${route}/public-key`, await keys.secretKey()))).toMatch(/is a secret key/);
  expect(await refusalOf(teacher.post(`${route}/close`, {}))).toMatch(/^409 room_empty/);
  expect(await refusalOf(teacher.call(`${route}/reply`))).toMatch(/^409 room_not_closed/);
  expect(await refusalOf(teacher.post(`${route}/result`, { text: "1" }))).toMatch(/^409 room_not_closed/);

  const [good, before] = [await room.encrypt({ pay: 1 }), files()];
  for (const [body, cause] of [
    [good.subarray(0, -1), /cut short/],
    [Buffer.concat([good, Buffer.of(0)]), /too long/],
    [Buffer.from(good).fill(255, 200), /out of range/],
    [foreign, /another room's key/],
    [await keys.encrypt({ pay: 1 }, { as: "participant" }), /under the public key/],
    [await keys.publicKey(), /is a public key/],
    [Buffer.from("42"), /not a request/],
  ])
    expect(await refusalOf(room.answer(ada, body))).toMatch(cause);
  expect(await refusalOf(room.answer(user(), good))).toMatch(/^400 cookie_required/);
  expect([files(), (await room.read()).count]).toEqual([before, 0]);

  const racing = await Promise.all([ada, await student(), await student()].map((who) => room.answer(who, good)));
  expect(racing.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  expect(await refusalOf(room.answer(await student(), good))).toMatch(/^409 room_full/);
  await Promise.all([room.close(), room.close()]);
  expect(await refusalOf(room.answer(ada, good))).toMatch(/^409 room_closed/);
  for (const text of [" ", "9".repeat(4001), 5])
    expect(await refusalOf(teacher.post(`${route}/result`, { text }))).toMatch(/^400 bad_request/);
});

test("a room past a limit is refused before anyone makes keys", async () => {
  const limits =
    "client-rooms=1 rooms=2 room-capacity=50 room-program=1KiB answer=100KiB address-uploads=1MiB room-streams=1";
  const { create, opener, user, files } = await school(limits.replace(/\S+/g, "--limit $&"));
  const opening = (body, who = opener) => who.post("api/rooms", { ...roomRequest(total, 3), ...body });
  const causeOf = async (body) => (await (await opening(body)).json()).report.diagnostics.at(-1).message;
  const programOf = (source, backend = "seal-bfv", options = {}) => ({ program: { source, backend, options } });
  expect(await refusalOf(opening({ capacity: 51 }))).toMatch(/^400 .*at most 50/);
  for (const body of [{ capacity: 0 }, { title: " " }, { title: "a".repeat(201) }])
    expect(await refusalOf(opening(body))).toMatch(/^400 bad_request/);
  expect(await refusalOf(opening(programOf(total.source + " ".repeat(1024))))).toMatch(/^413 .*1 KiB/);
  expect(
    await causeOf({ capacity: 50, ...programOf(total.source, "seal-bfv", { params: { ringDegree: 4096 } }) }),
  ).toMatch(/full room .* 1 MiB/);
  expect(await causeOf(programOf(total.source, "seal-bfv", { params: { ringDegree: 32768 } }))).toMatch(
    /One answer .* 100 KiB/,
  );
  const weak = { params: { security: "none", ringDegree: 1024, modulusChain: [50, 50] } };
  expect(await causeOf(programOf(total.source, "seal-bfv", weak))).toMatch(/short of 128-bit/);
  expect(await causeOf(programOf(total.source, "tfhe-boolean"))).toMatch(/no public key/);
  expect(await causeOf(programOf("input EncInt a in [0, 9] = 1; int main() { print(a); }"))).toMatch(/encrypted array/);
  expect(files()).toEqual([]);

  const room = await create();
  expect(await refusalOf(opening())).toMatch(/^429 too_many_rooms.* 1 rooms for one client/);
  const colleague = () => user({ authorization: `Bearer ${TOKEN}` }).arrive();
  expect((await opening({}, await colleague())).status).toBe(200);
  expect(await refusalOf(opening({}, await colleague()))).toMatch(/^503 too_many_rooms/);
  const stream = await opener.call(`${room.route}/events`);
  expect(await refusalOf(opener.call(`${room.route}/events`))).toMatch(/^429 too_many_streams/);
  await stream.body.cancel();
});

test("a room expires by itself", async () => {
  const { opener, files } = await school("--limit room-age=2s");
  const { room } = await (await opener.post("api/rooms", roomRequest(total, 3))).json();
  expect(room.lifeMs).toBe(2000);
  await expect.poll(files, patiently).toEqual([]);
  expect(await refusalOf(opener.call(`api/rooms/${room.id}`))).toMatch(/^404 no_such_room/);
});

test("a closed room of the first format opens, beside a damaged one and what a crash left", async () => {
  const folder = temporaryFolder();
  const stored = unzipSync(readFileSync(new URL("fixtures/room-1.zip", import.meta.url)));
  const id = Object.keys(stored)
    .find((name) => name.endsWith("room.json"))
    .split("/")[1];
  const stray = `room-${id}-00.${"0".repeat(12)}.${"0".repeat(12)}`;
  const litter = { "rooms/damaged/room.json": "{", "rooms/unborn/state.json": "{}", [`private/${stray}`]: "" };
  for (const [name, content] of Object.entries({ ...stored, ...litter })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const { user, files, log } = await school("", folder);
  const view = await (await user().call(`api/rooms/${id}`)).json();
  expect(view).toMatchObject({ title: "A question", stage: "closed", count: 2, capacity: 3, result: "Sum: 42" });
  const key = await bytesOf(user().call(`api/rooms/${id}/public-key`));
  await (await Client.create(() => nodeHost("native"), view.interface, { key })).close();
  const kept = Object.keys(stored).map((name) => name.split("/")[1]);
  expect(files().sort()).toEqual([...new Set([...kept, "damaged"])].sort());
  expect(log().join()).toContain("A room is damaged");
});
