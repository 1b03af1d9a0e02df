/** Every lesson and its solution, on the browser's own modules. */

import { describe, expect, test } from "vitest";
import { compile, totalMs } from "#dsl";
import { run } from "#runtime";
import { inputsToTry, LESSONS, marksOf, readLesson, tryInputs } from "#workloads";
import { nodeHost } from "../engines/host.ts";

async function attempt(program, checks) {
  const report = await run(program, nodeHost("wasm"));
  const marks = marksOf(checks, { report, tried: tryInputs(program, inputsToTry(checks)) });
  return { report, unmet: marks.filter(({ isMet }) => !isMet) };
}

describe.each(LESSONS.map(readLesson))("$title", ({ title, program, checks, solution }) => {
  // Garbage modulo 257 is the right answer once in 257 times.
  const retry = title.startsWith("Noise") ? 2 : 0;
  test("its program runs as the text says, and does not pass the exercise", { retry }, async () => {
    const { report, unmet } = await attempt(program, checks);
    expect(report.status).toBe(title.startsWith("Noise") ? "wrong" : "ok");
    expect(unmet).not.toEqual([]);
  });

  test("its solution passes", async () => {
    expect((await attempt(solution, checks)).unmet).toEqual([]);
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
