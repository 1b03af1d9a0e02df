import fc from "fast-check";
import { expect, test } from "vitest";
import {
  builtinNames,
  costsOf,
  declarationAt,
  expressionAt,
  foldedAsDot,
  foldGraph,
  GLOSSARY,
  loopsIn,
  namesIn,
  Opcode,
  predictedNoise,
  stageGraph,
  TYPE_NAMES,
  visibleAt,
} from "#dsl";
import { compiled } from "./programs.ts";

const source = `const int N = 3;
EncInt square(EncInt x) { return x * x; }
int main() {
  EncInt[] v = {1, 2, 3};
  EncInt x;
  for (int i = 0; i < N; i++) {
    for (int j = 0; j < N; j++) {
      x += v[i] * v[j];
    }
    v[i] += i;
  }
  print(square(x));
}`;

test("a name leads to its own declaration, with its type and whether it is secret", () => {
  const names = namesIn(source);
  const at = (text) => declarationAt(names, source.indexOf(text));
  expect(at("x * x")).toMatchObject({
    declaration: "EncInt x",
    isSecret: true,
    span: { start: source.indexOf("x) {") },
  });
  expect(at("x +=").span.start).toBe(source.indexOf("x;\n  for"));
  expect(at("square(x)")).toMatchObject({ declaration: "EncInt square(EncInt x)", kind: "function" });
  expect([at("N; j"), at("v[j]")]).toMatchObject([{ declaration: "const int N", isSecret: false }, { isSecret: true }]);
  expect(
    names.mentions.map(({ start, end, of }) => source.slice(start, end) === names.declared[of].name),
  ).not.toContain(false);
  const visible = (text) =>
    visibleAt(names, source.indexOf(text))
      .map(({ name }) => name)
      .join(" ");
  expect([visible("x +="), visible("print")]).toEqual(["N square main v x i j", "N square main v x"]);
});

test("names are found in a program that is cut off anywhere", () => {
  for (let end = 0; end < source.length; end++) {
    const declared = namesIn(source.slice(0, end)).declared.map(({ name }) => name);
    if (end > source.indexOf("for")) expect(declared, `${end}`).toContain("v");
  }
});

test("every type and built-in has its words", () => {
  expect([...TYPE_NAMES, ...builtinNames()].filter((name) => !GLOSSARY.has(name))).toEqual([]);
});

test("a line's cost is that of its operations, and the lines add up to the estimate", () => {
  const program = compiled(source, { opt: 0 }, "seal-bfv");
  const costs = costsOf(program, { runtime: "native" });
  const lineAt = (number) => costs.lines.find(({ line }) => line === number);
  expect([lineAt(8).counts, lineAt(2).depth]).toEqual([expect.arrayContaining([["Multiplications", "9"]]), 2]);
  expect(costs.lines.reduce((sum, { ms }) => sum + ms, 0) / program.estimate.evaluateMs).toBeCloseTo(1, 1);
  const { start, end } = expressionAt(costs, source.indexOf("* v[j]"));
  expect(source.slice(start, end)).toBe("v[i] * v[j]");
});

test("a graph folds by loop, and opens into inner loops, lines and nodes", () => {
  const program = compiled(source, { opt: 0 }, "seal-bfv");
  const opened = [];
  const fold = () =>
    foldGraph(stageGraph(program, "written"), program.lines, loopsIn(source), { fold: "loop", opened });
  const open = (label) => opened.push(fold().boxes.find((box) => box.label === label).key);
  const groups = () =>
    fold()
      .boxes.filter(({ role }) => role === "group")
      .map(({ label }) => label);
  expect(groups()).toEqual(["line 4", "loop at line 6"]);
  expect(foldedAsDot(fold())).toMatch(/^digraph circuit \{\n.*loop at line 6\\n\d+ add, 9 multiply.* -> .*\}$/s);
  open("loop at line 6");
  expect(groups()).toEqual(["line 4", "loop at line 7", "line 10"]);
  open("loop at line 7");
  open("line 8");
  expect(fold().boxes.filter(({ label, lines }) => label === "multiply" && lines[0] === 8)).toHaveLength(9);
});

test("however a large graph is folded and opened, it stays small and holds every node once", () => {
  const lines = Array.from({ length: 400 }, (_, i) => `for (int i = 0; i < 12; i++) { a += b; b += a * ${i + 2}; }`);
  const text = `int main() { EncInt a = 1, b = 2;\n${lines.join("\n")}\nprint(b); }`;
  const [program, loops] = [compiled(text, { modulus: 257 }), loopsIn(text)];
  const graph = stageGraph(program, "written");
  const property = fc.property(
    fc.constantFrom(undefined, "none", "line", "loop"),
    fc.array(fc.nat(), { maxLength: 8 }),
    (fold, picks) => {
      const opened = [];
      for (const pick of [0, ...picks]) {
        const { boxes, arrows } = foldGraph(graph, program.lines, loops, { fold, opened });
        expect(boxes.reduce((sum, { count }) => sum + count, 0)).toBe(graph.items.length);
        expect([boxes.length <= 400, arrows.length <= 800, new Set(boxes.map(({ key }) => key)).size]).toEqual([
          true,
          true,
          boxes.length,
        ]);
        opened.push(boxes[pick % boxes.length].key);
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: 12 });
});

test("each stage has its own nodes, and every arrow of a plan comes from what made the value", () => {
  const program = compiled("EncUint<2> a = 1, b = 3; print(a + b); print(a + b);", {}, "tfhe-shortint");
  const kinds = (stage) => ((graph) => graph.items.map(graph.kindOf).join(" "))(stageGraph(program, stage));
  expect([kinds("written"), kinds("optimised")]).toEqual([
    "input input add add print print",
    "input input add print print",
  ]);
  const plan = stageGraph(program, "lowered");
  expect(plan.items.flatMap((item) => plan.operandsOf(item).filter((operand) => !(operand < item)))).toEqual([]);
  expect(kinds("lowered")).toMatch(/^(encrypt ){2}.*lookup/);
});

test("a long computation's noise is thinned, and keeps its worst point and its relinearisations", () => {
  const program = compiled(
    "EncInt a = 2, s; for (int i = 0; i < 3000; i++) s += (a + i) * a; print(s);",
    { modulus: 257, opt: 0 },
    "seal-bfv",
  );
  const { steps, points } = predictedNoise(program);
  expect([steps, points.length <= 400]).toEqual([program.plan.operations.opcodes.length, true]);
  expect(Math.min(...points.map(({ predictedBits }) => predictedBits))).toBe(Math.min(...program.prediction.bits));
  expect(points.map(({ maintenance }) => maintenance)).toContain("relinearisation");
});

const MERGED = (type, product) =>
  `int main() {\n${type} a = 5, b = 6, c = 7, d = 3;\n${type} p = ${product};\n${type} s = p + c;\nprint(s);\n}`;

test.each([
  ["a relinearisation that waits", MERGED("EncInt", "a * b"), "seal-bfv"],
  ["one that waits before a rescale", MERGED("EncInt", "a * b"), "lattigo-bgv"],
  ["a heap of gates", MERGED("EncUint<8>", "a * b"), "tfhe-boolean"],
  ["a heap of lookups", MERGED("EncUint<8>", "a * b"), "tfhe-shortint"],
])("a product is charged to its own line, with %s", (_, text, backend) => {
  const program = compiled(text, {}, backend);
  const msAt = (number) => costsOf(program, { runtime: "native" }).lines.find(({ line }) => line === number).ms;
  expect([msAt(3) > 3 * msAt(4), msAt(4) > 0]).toEqual([true, true]);
  const graph = stageGraph(program, "lowered");
  const working = graph.items.filter((item) => ["costly", "maintenance"].includes(graph.roleOf(item)));
  const onProduct = working.filter((item) => program.lines.lineOf(graph.spanOf(item).start) === 3);
  expect(onProduct.length).toBeGreaterThan(0.75 * working.length);
});

const products = (first) => `for (int i = ${first}; i < ${first + 8}; i++) print(v[i] * w[i]);`;

test.each([
  ["computed on both", "print(v[0] * w[0]);\nprint(w[0] * v[0]);"],
  ["packed from both", `${products(0)}\n${products(8)}`],
])("two lines share a product that is %s", (_, body) => {
  const program = compiled(
    `int main() { input EncInt[] v in [0, 9] = random(16), w in [0, 9] = random(16);\n${body}\n}`,
    { modulus: 65537 },
    "seal-bfv",
  );
  const { lines } = costsOf(program, { runtime: "native" });
  const [first, second] = [2, 3].map((number) => lines.find(({ line }) => line === number).ms);
  expect(program.plan.operations.opcodes.filter((opcode) => opcode === Opcode.multiply)).toHaveLength(1);
  expect([first > 0, second / first]).toEqual([true, expect.closeTo(1)]);
});

test("inputs are drawn under their names", () => {
  const text = `input EncInt[][] payRates = {{1, 2}, {3, 4}};
    int main() { EncInt[] k = {1, 2}; EncInt row = {5, 6}; print(payRates[1][0] * k[1] + row); }`;
  const labels = (stage) => {
    const graph = stageGraph(compiled(text, {}, "seal-bfv"), stage);
    return graph.items.filter((item) => graph.roleOf(item) === "input").map(graph.labelOf);
  };
  expect(labels("optimised")).toEqual(["payRates[1][0]", "k, 2 of 2", "row in 2 slots"]);
  expect(labels("lowered")).toContain("encrypt payRates[1][0]");
});

test("the noise follows each value's own path, and more is expected than is planned for", () => {
  const program = compiled("EncInt a = 2, b = 3; print(a * a); print(b + 1);", { opt: 0, modulus: 257 }, "seal-bfv");
  const { points } = predictedNoise(program);
  expect(points.map(({ operation, after }) => [operation, after])).toEqual([
    ["encrypt", undefined],
    ["encrypt", undefined],
    ["multiply", 1],
    ["relinearise", 3],
    ["add constant", 2],
  ]);
  expect(points.filter(({ expectedBits, predictedBits }) => !(expectedBits > predictedBits))).toEqual([]);
});
