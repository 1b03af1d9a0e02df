import { expect, test } from "vitest";
import { compile } from "#dsl";
import { readStudyFile } from "#studies";
import { readLesson } from "#workloads";
import { fuzz } from "../../e2e/fuzz/fuzzer.ts";
import { TEXT_FUZZERS } from "../../e2e/fuzz/texts.ts";

test.each(Object.keys(TEXT_FUZZERS))("changed %s are read or refused, with no crash or hang", async (name) => {
  const { cases, accepted, faults } = await fuzz(TEXT_FUZZERS[name](), 0, (done) => done < 200);
  expect(faults).toEqual([]);
  expect([accepted > 0, accepted < cases]).toEqual([true, true]);
});

test("the fuzzer reports a fault with its seed, and goes on", async () => {
  const attempt = (random) => random.oneIn(2) || undefined.field;
  const { accepted, faults } = await fuzz({ attempt }, 100, (done) => done < 20);
  expect([accepted + faults.length, faults[0]]).toEqual([20, expect.stringMatching(/^Seed 1\d\d: TypeError/)]);
});

const each = (count, write) => Array.from({ length: count }, (_, i) => write(i));
const lesson = (label, body) => `# Title\n\`\`\`program\nint main() {}\n\`\`\`\n\`\`\`${label}\n${body}\n\`\`\`\n`;
const study = (sweep) =>
  JSON.stringify({ id: "a", title: "a", parts: { a: { workload: "hamming", measure: ["totalMs"], sweep } } });
const [spaces, twoCases] = [" ".repeat(250_000), each(60, (i) => [`A${i}`, { a: {}, b: {} }])];

test.each([
  ["a setting of spaces", readLesson, lesson("settings", `a${spaces}b`), /no setting/],
  ["a check of spaces", readLesson, lesson("check", `backend is a${spaces}b`), /is no check/],
  ["blocks that never close", readLesson, `# Title\n${"```check\n".repeat(28_000)}`, /needs its program/],
  ["very many axes", readStudyFile, study(Object.fromEntries(each(9000, (i) => [`A${i}`, [1]]))), /limit of 100 axes/],
  ["an empty axis behind many", readStudyFile, study(Object.fromEntries([...twoCases, ["Z", {}]])), /has no cases/],
])("a file with %s is refused", (_, read, text, message) => {
  expect(() => read(text)).toThrow(message);
});

test.each([
  ["unclosed quotes", "'\\".repeat(100_000), /not part of the language/],
  [
    "calls of missing functions",
    `${each(20_000, (i) => `void f${i}() {}`).join("")} int main() { ${each(20_000, (i) => `absent${i}();`).join("")} }`,
    /no function `absent0`/,
  ],
  [
    "inputs, of which the last repeats the first",
    `${each(20_000, (i) => `input int x${i} = 1;`).join("")} input int X0 = 1; int main() {}`,
    /cannot tell this input from `x0`/,
  ],
])("a source with thousands of %s is refused", (_, source, message) => {
  const { diagnostics } = compile({ source, backend: "clear" }, { runtime: "native" }).summary;
  expect(diagnostics[0].message).toMatch(message);
});
