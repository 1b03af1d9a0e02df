import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readLesson, tryInputs } from "#workloads";

const file = readFileSync(new URL("fixtures/lesson-1.md", import.meta.url), "utf8");

test("a lesson of format 1 opens whole", () => {
  expect(readLesson(file)).toEqual({
    title: "Approximate arithmetic",
    text: expect.stringMatching(/^CKKS computes.*## Exercise.*the modulus\.$/s),
    view: "result",
    program: {
      source: expect.stringMatching(/^int main.*print\(mean\);\n}\n$/s),
      backend: "seal-ckks",
      options: { params: { precision: 10 } },
    },
    checks: [
      { kind: "prints", values: ["2.000", "1.844"] },
      { kind: "prints", values: ["3.000", "6.000"], inputs: '{"x": [1, 1, 3, 7]}' },
      { kind: "amount", name: "correct bits", relation: ">=", bound: 30 },
    ],
    solution: {
      source: expect.stringContaining("variance"),
      backend: "seal-ckks",
      options: { params: { precision: 30 } },
    },
  });
});

test("a lesson reads the same as teachers really type it", () => {
  const typed = file
    .replace("```settings", "``` Settings ")
    .replace("backend: seal-ckks", "\n  Backend = SEAL-CKKS")
    .replace("correct bits >= 30", "Correct bits ≥ 30 ")
    .replace("prints 2.000 1.844", "Prints 2.000, 1.844")
    .replaceAll("\n", "\r\n");
  expect(readLesson(typed)).toEqual(readLesson(file));
});

test.each([
  ["format: 1", "format: 2\nmood: calm", /newer playground/],
  ["precision: 10", "precison: 10", /no setting `precison`/],
  ["precision: 10", "precision: 99", /from 1 to 48/],
  ["seal-ckks", "helib", /no backend `helib`/],
  ["# Approximate arithmetic", "", /starts with its title/],
  ["```program", "```c", /needs its program/],
  ["```solution\n", "```program\n", /one `program` block/],
  ["correct bits >= 30", "constructor <= 3", /is no check/],
  ["correct bits >= 30", '{"x": 1} gives 2', /is no check/],
  ["# Approximate", `${" ".repeat(2 ** 18)}# Approximate`, /limit of 256 KiB/],
])("a mistake in place of %j is named", (right, wrong, message) => {
  expect(() => readLesson(file.replace(right, wrong))).toThrow(message);
});

test("an answer that was typed in does not pass for other inputs", () => {
  const typedIn = {
    source: "int main() { input EncInt x = 3; EncInt y = 9; print(y); }",
    backend: "clear",
    options: {},
  };
  expect([...tryInputs(typedIn, ['{"x": 5}']).values()]).toEqual([[9]]);
});

test("the manual's lesson is one", () => {
  const [, example] = /````md\n(.*?)````/s.exec(
    readFileSync(new URL("../../docs/teaching.md", import.meta.url), "utf8"),
  );
  const { title, solution, checks } = readLesson(example);
  expect([title, ...tryInputs(solution, [checks[1].inputs]).values()]).toEqual(["Cubes", [125]]);
});
