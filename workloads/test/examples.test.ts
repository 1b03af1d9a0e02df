import { expect, test } from "vitest";
import { compile } from "#dsl";
import { EXAMPLES } from "#workloads";

const ANSWERS = [
  [[4877]],
  [[6, 7, 4, 8, 10, 72, 2, 48], [157]],
  [[37.3], [0.388]],
  [[1], [13]],
  [[3], [9], [27], [81], [243]],
  // From Python's statistics module.
  [[13.869429824561], [19.190614035088], [3.280022134528], [4.284023682435], [0.426794113511]],
  [[626.742]],
];

// The next has reference code, and is tested with the workloads. Those for rooms have a file of their own.
test.each(EXAMPLES.slice(0, ANSWERS.length).map((example, index) => ({ ...example, answer: ANSWERS[index] })))(
  "$title",
  ({ answer, ...request }) => {
    const { summary, compiled } = compile(request, { runtime: "wasm" });
    expect(compiled.expected.map((values) => values.map(Number))).toEqual(
      answer.map((values) => values.map((value) => expect.closeTo(value, 9))),
    );
    // Only the example that pins its parameters, in order to fail, has anything to warn of.
    expect(summary.diagnostics.filter(({ severity }) => severity !== "note")).toHaveLength(
      request.options.params ? 1 : 0,
    );
  },
);
