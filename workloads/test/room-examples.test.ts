import { expect, test } from "vitest";
import { compile, disclose, interfaceOf, openInterface, roomTrafficOf } from "#dsl";
import { EXAMPLES, LESSONS, readLesson } from "#workloads";

const examples = EXAMPLES.filter(({ room }) => room);
const lesson = { title: "The lesson's solution", ...readLesson(LESSONS[8]).solution, room: { capacity: 30 } };

test("the examples for rooms give the right answers as ordinary programs", () => {
  const printed = examples.map((request) => compile(request, { runtime: "wasm" }).compiled.expected.flat().map(Number));
  expect(printed).toEqual([[(41000 + 58500 + 73210 + 33000) / 4], [1, 1, 3], [6]]);
});

test.each([...examples, lesson])(
  "$title opens as a room, with under 1 MB of keys and ciphertexts for a phone",
  (example) => {
    const target = { runtime: "native", room: { capacity: example.room.capacity } };
    const { sent } = disclose(example, target).disclosure;
    const { summary, compiled } = compile(sent, target);
    expect(summary.diagnostics.filter(({ severity }) => severity !== "note")).toEqual([]);
    const { publicKeyBytes, answerBytes } = roomTrafficOf(openInterface(interfaceOf(compiled)));
    expect(publicKeyBytes + answerBytes).toBeLessThan(1e6);
  },
);
