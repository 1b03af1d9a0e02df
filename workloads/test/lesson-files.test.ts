import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exerciseKey, readLesson, tryOut, withoutSolution } from "#workloads";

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

const blocks = (named) =>
  `# T\n${Object.entries(named)
    .map(([name, text]) => `\`\`\`${name}\n${text}\n\`\`\`\n`)
    .join("")}`;
const PRODUCT = "int main() { input EncInt x = 3, y = 1; print(x * y); }";
const triedAs = (source, options, text) => tryOut({ source, backend: "clear", options }, readLesson(text));

test("a check's inputs go over the lesson's own, and an answer that was typed in does not follow them", () => {
  const text = blocks({ settings: 'inputs: {"X": 2, "y": 10}', program: PRODUCT, check: 'with {"x": 5} prints 50' });
  const printed = (source) => [...triedAs(source, {}, text).tried.values()];
  expect([printed(PRODUCT), printed(PRODUCT.replace("x * y", "x * 0 + 20"))]).toEqual([[[50]], [[20]]]);
});

test("making a secret public or raising the optimiser is a shortcut, unless the solution does it", () => {
  const exposed = "int main() { input int x = 3; input EncInt y = 1; print(x * y); }";
  const strict = blocks({ settings: "opt: 0", program: PRODUCT, solution: PRODUCT });
  const lenient = blocks({ settings: "opt: 0", program: PRODUCT, solution: exposed, "solution settings": "opt: 2" });
  const shortcutsIn = (text) => triedAs(exposed, {}, text).shortcuts;
  for (const text of [strict, withoutSolution(strict)])
    expect(shortcutsIn(text)).toEqual(["x is public", expect.stringContaining("Optimisation back to 0")]);
  const bare = blocks({ program: PRODUCT, solution: exposed });
  expect([lenient, withoutSolution(lenient), withoutSolution(bare)].map(shortcutsIn)).toEqual([[], [], []]);
});

test("a lesson without its solution is the same exercise, and another of its name is not", () => {
  const [whole, stripped, other] = [file, withoutSolution(file), file.replace("1.844", "1.9")].map(readLesson);
  expect(stripped).toEqual({ ...whole, solution: undefined });
  expect(withoutSolution(file)).not.toMatch(/variance \+=|precision: 30/);
  expect([stripped, other].map((each) => exerciseKey(each) === exerciseKey(whole))).toEqual([true, false]);
});

test("the manual's lesson is one", () => {
  const [, example] = /````md\n(.*?)````/s.exec(
    readFileSync(new URL("../../docs/teaching.md", import.meta.url), "utf8"),
  );
  const lesson = readLesson(example);
  expect([lesson.title, ...tryOut(lesson.solution, lesson).tried.values()]).toEqual(["Cubes", [125]]);
});
