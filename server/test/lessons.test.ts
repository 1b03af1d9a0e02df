/** Every lesson and its solution, on the browser's own modules. */

import { describe, expect, test } from "vitest";
import { compile, totalMs } from "#dsl";
import { run } from "#runtime";
import { faultOfExercise, LESSONS, marksOf, readLesson, tryOut } from "#workloads";
import { nodeHost } from "../engines/host.ts";

async function attempt(program, lesson) {
  const found = { report: await run(program, nodeHost("wasm")), ...tryOut(program, lesson) };
  return { ...found, unmet: marksOf(lesson.checks, found).filter(({ isMet }) => !isMet) };
}

describe.each(LESSONS.map(readLesson))("$title", (lesson) => {
  const { title, program, solution } = lesson;
  // Garbage modulo 257 is the right answer once in 257 times.
  const retry = title.startsWith("Noise") ? 2 : 0;
  test("its program runs as the text says, and does not pass the exercise", { retry }, async () => {
    const { report, unmet } = await attempt(program, lesson);
    expect(report.status).toBe(title.startsWith("Noise") ? "wrong" : "ok");
    expect(unmet).not.toEqual([]);
  });

  test("its program does not pass with the optimiser on", async () => {
    expect((await attempt({ ...program, options: { ...program.options, opt: 2 } }, lesson)).unmet).not.toEqual([]);
  });

  test("its solution passes", async () => {
    expect((await attempt(solution, lesson)).unmet).toEqual([]);
  });
});

test("what the lessons say of rings and rankings is so", () => {
  const [depth, choosing] = [LESSONS[3], LESSONS[7]].map(readLesson);
  const summaryOf = (program, backend = program.backend) =>
    compile({ ...program, backend }, { runtime: "wasm" }).summary;
  expect([depth.program, depth.solution].map((each) => summaryOf(each).parameters.ringDegree)).toEqual([16384, 8192]);
  const best = (program) =>
    ["seal-bfv", "seal-bgv", "lattigo-bfv", "lattigo-bgv", "tfhe-boolean", "tfhe-shortint"]
      .map((backend) => ({ backend, ...summaryOf(program, backend) }))
      .filter(({ status }) => status === "ok")
      .sort((a, b) => totalMs(a.estimate) - totalMs(b.estimate))[0].backend;
  expect([best(choosing.program), best(choosing.solution)]).toEqual([
    expect.stringMatching(/bfv|bgv/),
    expect.stringMatching(/^tfhe/),
  ]);
});

test.each([
  ["delivery - 5", "delivery - 5", undefined],
  ["delivery - 5", "delivery - 6", "The solution fails the check “Prints 35”. It gives: 34."],
  ["delivery - 5", "delivery - ", expect.stringContaining("“Runs encrypted, and is verified”. ")],
  ["quantity);", "quantity + delivery - 5);", expect.stringContaining("passes every check already")],
])("with %j as %j, the review of a lesson is %j", async (right, wrong, fault) => {
  const lesson = readLesson(LESSONS[0].replace(right, wrong));
  expect(await faultOfExercise(lesson, (program) => attempt(program, lesson))).toEqual(fault);
});
