import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { IDBFactory } from "fake-indexeddb";
import { openDB } from "idb";
import { beforeEach, expect, test } from "vitest";
import { compile, interfaceOf, openInterface } from "#dsl";
import { fieldsOf, readField, rowInputsOf, rowOf } from "../rooms/fields.ts";
import { changeRoom, forgetRoom, keepRoom, keptRooms } from "../rooms/teacher/key-store.ts";
import { resultText } from "../rooms/teacher/result-text.ts";

function inputsOf(declarations, printed, backend = "seal-bfv") {
  const source = `${declarations} int main() { print(${printed}); }`;
  const { compiled } = compile({ source, backend }, { runtime: "native", room: { capacity: 2 } });
  return rowInputsOf(openInterface(interfaceOf(compiled)));
}

const [whole] = fieldsOf(inputsOf("input EncInt[] a in [-50, 200000];", "a[0]")[0]);
const [real] = fieldsOf(inputsOf("input EncDouble[] a in [0, 200000];", "a[0]", "seal-ckks")[0]);
const [grade] = fieldsOf(inputsOf("input EncDouble[] a in [0, 10];", "a[0]", "seal-ckks")[0]);

test.each([
  ...["52000", " 52,000 ", "52.000", "52 000", "52’000", "$52,000", "52000 €", "５２０００", "52000.00"].map(
    (typed) => [typed, whole, 52000],
  ),
  ["−5", whole, -5],
  ["1,00,000", whole, 100000],
  ["7,5", real, 7.5],
  ["52.000,50", real, 52000.5],
  ["$52,125", real, 52125],
  ["52,500", real, 52500],
  ["7,500", grade, 7.5],
  ["7,125", grade, 7.125],
  [".5", grade, 0.5],
])("%j is read as people mean it", (typed, field, number) => {
  expect(Number(readField(field, typed).value)).toBe(number);
});

test.each([
  ["", whole, /^Type a whole number from -50 to 200\s000/],
  ["lots", whole, /not a number/],
  ["1,2,3", whole, /not a number/],
  ["2.5", whole, /a fraction/],
  ["250,000", whole, /250\s000 is out of range/],
  ["50%", real, /% sign/],
  ["1e999", real, /not a number/],
  ["1,250", real, /could be 1250 or 1.25/],
])("%j is refused with its cause", (typed, field, cause) => {
  expect(readField(field, typed).fault).toMatch(cause);
});

test("a row has choices for labels and short ranges, boxes for several flags, and the shape of its inputs", () => {
  const inputs = inputsOf(
    `enum Pet { cat = 1, guineaPig = 4 }; input EncInt[] pet in Pet; input EncInt[] isHappy in [0, 1];
    input EncInt[] stars in [1, 3]; input EncInt[][][] free in [0, 1] = {{{0, 0}, {0, 0}}};`,
    "pet[0] + isHappy[0] + stars[0] + free[0][1][0]",
  );
  const shown = inputs
    .flatMap(fieldsOf)
    .map(({ title, choices, isTicked }) => `${title}: ${isTicked ? "box" : choices.map(({ title }) => title)}`);
  expect(shown.slice(0, 5)).toEqual([
    "Pet: Cat,Guinea pig",
    "Is happy: Yes,No",
    "Stars: 1,2,3",
    "Free 1, 1: box",
    "Free 1, 2: box",
  ]);
  const typed = new Map(Object.entries({ pet: "4", stars: "2", "free[1][0]": "1" }));
  expect(rowOf(inputs, typed)).toBeUndefined();
  expect(rowOf(inputs, typed.set("isHappy", "0"))).toEqual({
    pet: 4,
    isHappy: 0,
    stars: 2,
    free: [
      [0, 0],
      [1, 0],
    ],
  });
});

test("a result is named by what each line prints", () => {
  const source =
    "print(meanPay);\nfor (int i = 0; i < 2; i++) print(votes[i]);\nprint(a / b.size);\nprint(a); print(b);";
  const prints = [
    [1, 52000.5],
    [2, 3],
    [2, 4],
    [3, 1, 2],
    [4, 7],
    [4, 8],
  ].map(([line, ...values]) => ({ line, values }));
  expect(resultText(prints, source)).toBe("Mean pay: 52\u202f000.5\nVotes: 3, 4\na / b.size: 1, 2\nLine 4: 7, 8");
});

beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
});

const stored = JSON.parse(
  readFileSync(new URL("fixtures/rooms-database-1.json", import.meta.url), "utf8"),
  (_, value) => (value?.base64 ? new Uint8Array(Buffer.from(value.base64, "base64")) : value),
);

test("the first version of the rooms' database opens, and a key is deleted once its room has expired", async () => {
  const upgrade = (fresh) => fresh.createObjectStore(stored.store, { keyPath: stored.keyPath });
  const database = await openDB(stored.name, stored.version, { upgrade });
  const [room] = stored.records;
  await database.add(stored.store, room);
  expect(await keptRooms(room.expiresAt - 1)).toEqual([room]);
  expect([await keptRooms(room.expiresAt), await database.count(stored.store)]).toEqual([[], 0]);
});

test("two tabs agree on one key, and neither brings back a room that has ended", async () => {
  const room = { ...stored.records[0], secretKey: undefined };
  await keepRoom(room);
  const offer = (byte) =>
    changeRoom(room.id, (kept) => ({ ...kept, secretKey: kept.secretKey ?? Uint8Array.of(byte) }));
  const [first, second] = await Promise.all([offer(1), offer(2)]);
  expect(first.secretKey).toEqual(second.secretKey);
  await forgetRoom(room.id);
  await expect(offer(3)).rejects.toThrow("no longer has the room's key");
  expect(await keptRooms(0)).toEqual([]);
});
