import { describe, expect, test } from "vitest";
import { bytesIn, SeededRandom, shapesOf } from "#dsl";
import { expectNoPartialResults, expectPrintsAtLastLevel, expectRightAnswers, fillingsOf } from "./private.ts";
import { compiled, messagesOf, planPrints, summaryOf } from "./programs.ts";

const EACH = "for (int i = 0; i < a.size; i++)";
const sum = (values) => values.reduce((total, value) => total + value, 0);
const tally = (rows) => [0, 1, 2].map((choice) => rows.filter((vote) => vote === choice).length);

/** `answer` gets the rows, and the key holder's values. */
const PROGRAMS = {
  mean: {
    source: `input EncDouble[] a in [0, 200000]; int main() { EncDouble t; ${EACH} t += a[i]; print(t / a.size); }`,
    answer: (rows) => [sum(rows) / rows.length],
  },
  variance: {
    source: `input EncDouble[] a in [0, 100]; int main() { EncDouble m, q; ${EACH} m += a[i]; m /= a.size;
      ${EACH} q += (a[i] - m) * (a[i] - m); print(q / a.size); }`,
    answer: (rows) => [sum(rows.map((x) => x * x)) / rows.length - (sum(rows) / rows.length) ** 2],
  },
  "tiny reals": {
    source: `input EncDouble[] a in [0, 1e-6]; int main() { EncDouble t; ${EACH} t += a[i] * a[i]; print(t * 1e12 / a.size); }`,
    answer: (rows) => [(sum(rows.map((x) => x * x)) * 1e12) / rows.length],
  },
  "count above a real": {
    source: `input EncDouble[] a in [0, 100]; int main() { EncInt n; ${EACH} if (a[i] > 50) n++; print(n); }`,
    answer: (rows) => [rows.filter((x) => x > 50).length],
  },
  "vote by index": {
    source: `input EncInt[] a in [0, 2]; int main() { EncInt[] t = new EncInt[3]; ${EACH} t[a[i]]++;
      for (int k = 0; k < 3; k++) print(t[k]); }`,
    answer: tally,
  },
  "vote by comparison": {
    source: `input EncInt[] a in [0, 2];
      int main() { for (int k = 0; k < 3; k++) { EncInt t; ${EACH} if (a[i] == k) t++; print(t); } }`,
    answer: tally,
  },
  "vote by ticks": {
    source: `input EncInt[][] a in [0, 1] = random(2, 3);
      int main() { for (int k = 0; k < 3; k++) { EncInt t; ${EACH} t += a[i][k]; print(t); } }`,
    answer: (rows) => [0, 1, 2].map((k) => sum(rows.map((row) => row[k]))),
  },
  "vote in slots": {
    source: `input EncInt[] a in [0, 1] = random(2, 3); int main() { EncInt t; ${EACH} t += a[i]; print_batched(t, 3); }`,
    answer: (rows) => [0, 1, 2].map((k) => sum(rows.map((row) => row[k]))),
  },
  auction: {
    source: `input EncInt[] a in [0, 7]; int main() { EncInt m = a[0]; ${EACH} m = max(m, a[i]); print(m); }`,
    answer: (rows) => [Math.max(...rows)],
  },
  "whole mean": {
    source: `input EncInt[] a in [0, 7]; int main() { EncInt t; ${EACH} t += a[i]; print(t / a.size); }`,
    answer: (rows) => [Math.floor(sum(rows) / rows.length)],
  },
  "unread rows": {
    source: `input EncInt[][] a in [0, 9] = random(2, 2); input EncInt bonus in [0, 9];
      int main() { print(a[a.size - 1][0] * bonus + a[0][1]); }`,
    answer: (rows, bonus) => [rows.at(-1)[0] * bonus + rows[0][1]],
  },
};

const inRoom = (name, backend, room) => compiled(PROGRAMS[name].source, {}, backend, { room });

/** Gives each row's fillings, with places counted from the row's start, and then the key holder's. */
function fillingsByOwner(result) {
  const [rows, ...inner] = result.secrets[0].shape;
  const width = inner.reduce((count, length) => count * length, 1);
  const owners = Array.from({ length: rows + 1 }, () => []);
  for (const { values, ...rest } of fillingsOf(result)) {
    const whose = [...new Set(values.filter((at) => at >= 0).map((at) => Math.min(Math.floor(at / width), rows)))];
    expect(whose).toHaveLength(1);
    owners[whose[0]].push({ ...rest, values: values.map((at) => (at < 0 ? at : at - whose[0] * width)) });
  }
  return owners;
}

function expectToSuitRoom(name, result) {
  const [{ levels, ...ring }, full] = [result.plan.header.ring, result.opened.plan.header];
  expect({ ...result.plan.header, ring: { ...ring, levels: full.ring.levels } }).toEqual(full);
  expect(levels[0]).toEqual(full.ring.levels[0]);
  const [own, opened] = [result, result.opened].map(fillingsByOwner);
  expect(own.pop()).toEqual(opened.pop());
  for (const row of [...own, ...opened]) expect(row).toEqual(opened[0]);
  expect(result.prediction.fault).toBeUndefined();
  expectPrintsAtLastLevel(result.plan);
  expectNoPartialResults(result);
  expectRightAnswers(result);
  const [[count, width], values] = [result.secrets[0].shape, result.written.inputs.flat().map(Number)];
  const rows = Array.from({ length: count }, (_, i) => (width ? values.slice(i * width, (i + 1) * width) : values[i]));
  const answer = PROGRAMS[name].answer(rows, values.at(-1)).map((value) => expect.closeTo(value, 6));
  expect(planPrints(result).flat().map(Number)).toEqual(answer);
}

describe("the plan for those who came takes the full room's keys and ciphertexts", () => {
  const random = new SeededRandom(17);
  test.each(Object.keys(PROGRAMS))("%s", (name) => {
    const scheme = PROGRAMS[name].source.includes("EncDouble") ? "ckks" : random.pick(["bfv", "bgv"]);
    const backend = `${random.pick(["seal", "openfhe", "lattigo"])}-${scheme}`;
    const capacity = random.between(4, 6);
    for (let present = 1; present <= capacity; present++)
      expectToSuitRoom(name, inRoom(name, backend, { capacity, present }));
  });
});

test.each([
  ["mean", "seal-ckks", 127],
  ["vote by index", "lattigo-bfv", 58],
  ["vote by ticks", "seal-bgv", 199],
])("a %s among 200 on %s takes a phone one ciphertext, and under 600 KB", (name, backend, present) => {
  const result = inRoom(name, backend, { capacity: 200, present });
  expectToSuitRoom(name, result);
  const { shared } = shapesOf(result.backend, result.plan.header);
  expect(fillingsOf(result)).toHaveLength(present);
  expect(bytesIn(shared.input) + bytesIn(shared.publicKey)).toBeLessThan(600_000);
});

const TO_CONSTANT = `const int N = 8; input EncInt[] a in [0, 1] = random(N);
  int main() { EncInt t; for (int i = 0; i < N; i++) t += a[i]; print(t); }`;

test.each([
  [TO_CONSTANT, "seal-bfv", { capacity: 30 }, /With 1 participant in the room: Index 1 .* loop to the array's `size`/],
  [TO_CONSTANT, "seal-bfv", { capacity: 5 }, /With 5 participants in the room: Index 5 .* loop to the array's `size`/],
  [TO_CONSTANT, "tfhe-boolean", { capacity: 5 }, /Use a BFV, BGV or CKKS backend/],
  [TO_CONSTANT, "seal-bfv", { capacity: 0 }, /capacity is a whole number from 1/],
  [TO_CONSTANT, "seal-bfv", { capacity: 5, present: 6 }, /for 1 to 5 participants/],
  ["input EncInt a in [0, 1]; int main() { print(a); }", "seal-bfv", { capacity: 5 }, /needs an encrypted array/],
  ["input EncInt[] a in [0, 1]; int main() { print(b); }", "seal-bfv", { capacity: 5 }, /`b`/],
])("refusal %#", (source, backend, room, message) => {
  expect(messagesOf(summaryOf(source, {}, backend, { room }))).toEqual([expect.stringMatching(message)]);
});

test("the cleartext run takes a room too", () => {
  const { expected, written, room } = inRoom("vote by index", "clear", { capacity: 9, present: 4 });
  expect(expected.flat().map(Number)).toEqual(tally(written.inputs.map(Number)));
  expect([written.inputs.length, room.arrays]).toEqual([4, ["a"]]);
});

test.each([
  ["seal-ckks", "EncDouble", "t / (a.size - 1)"],
  ["openfhe-bgv", "EncInt", "t * a[1]"],
])("on %s a room can print nothing until two have come", (backend, type, value) => {
  const source = `input ${type}[] a in [0, 9];
    int main() { ${type} t; ${EACH} t += a[i]; if (a.size > 1) print(${value}); }`;
  for (const present of [1, 2]) {
    const result = compiled(source, {}, backend, { room: { capacity: 40, present } });
    expect([result.plan.outputs.length, fillingsOf(result).length]).toEqual([present - 1, present]);
    expectRightAnswers(result);
  }
});
