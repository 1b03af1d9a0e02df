import { expect, test } from "vitest";
import { compile } from "#dsl";
import { TABLE_EXAMPLES, withTable } from "#workloads";

const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;

/** Each works out its example's prints from the table's rows, in another way than the program does. */
const ANSWERS = [
  (rows) => {
    const groups = ["north", "south", "east", "west"].map((name) =>
      rows.filter(([region, age]) => region === name && age > 64),
    );
    return [...groups.map(({ length }) => length), ...groups.map((group) => sum(group.map((row) => row[2])))];
  },
  (rows) => {
    const [x, y] = [0, 1].map((column) => mean(rows.map((row) => row[column])));
    const [xx, yy, xy] = [
      [0, 0, x * x],
      [1, 1, y * y],
      [0, 1, x * y],
    ].map(([i, j, product]) => (sum(rows.map((row) => row[i] * row[j])) - rows.length * product) / (rows.length - 1));
    return [x, y, xx ** 0.5, yy ** 0.5, xy / (xx * yy) ** 0.5];
  },
  (rows) => {
    const [first, second] = rows.flat().sort((a, b) => b - a);
    return [rows.flat().indexOf(first), second];
  },
  (rows) => [2 * rows.length - new Set(rows.flat()).size],
  (rows) => {
    const distances = rows.map((row) => Math.hypot(...[0, 1, 2, 3].map((k) => row[k] - rows[k][4])));
    return [distances.indexOf(Math.min(...distances))];
  },
  (rows) => {
    const weights = [0.5, -0.4, 0.1, 0.3, -0.2];
    const features = rows.map((row) => [...row.slice(0, 4), 1]);
    const errors = features.map((x, i) => rows[i][4] - 1 / (1 + Math.exp(-sum(x.map((each, k) => each * weights[k])))));
    return weights.map((weight, k) => weight + 2 * mean(errors.map((error, i) => error * features[i][k])));
  },
];

test.each(TABLE_EXAMPLES.map((example, index) => ({ ...example, answerOf: ANSWERS[index] })))(
  "$title",
  async ({ answerOf, ...example }) => {
    const request = await withTable(example);
    const [, ...lines] = request.options.inputs.trim().split("\n");
    const rows = lines.map((line) => line.split(",").map((cell) => (/^[a-z]/.test(cell) ? cell : Number(cell))));
    const { summary, compiled } = compile(request, { runtime: "wasm" });
    expect(summary.diagnostics.filter(({ severity }) => severity !== "note")).toEqual([]);
    expect(compiled.expected.flat().map(Number)).toEqual(answerOf(rows).map((value) => expect.closeTo(value, 8)));
    expect(request.source.trimEnd().split("\n").length).toBeLessThan(40);
    for (const text of [request.title, request.source]) expect(text).toContain(rows.length.toLocaleString("en-US"));
  },
);
