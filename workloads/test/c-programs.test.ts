import { expect, test } from "vitest";
import { byWholePrint, compile, interpretPlan, printedValues } from "#dsl";
import { randomCProgram } from "../random/c-programs.ts";

function compiled(source, backend) {
  const { summary, compiled } = compile({ source, backend }, { runtime: "native" });
  expect(summary.status, `${source}\n${JSON.stringify(summary.diagnostics)}`).toBe("ok");
  return compiled;
}

const whole = (circuit, prints) => byWholePrint(circuit.prints, prints).map((parts) => parts.flat());

test("random programs with structs, references, switches and jumps print what taking each jump gives", () => {
  for (let seed = 0; seed < 150; seed++) {
    const { source, expected } = randomCProgram(seed, [2, 3, 5, 8][seed % 4], 3);
    const { circuit, expected: printed } = compiled(source, "clear");
    expect(whole(circuit, printed), source).toEqual(expected);
  }
});

test.each([
  ["clear", 256, 6],
  ["tfhe-boolean", 70, 3],
  ["tfhe-boolean", 3, 20],
  ["tfhe-shortint", 5, 10],
])("so do they on %s, in %i bits", (backend, width, count) => {
  for (let seed = 0; seed < count; seed++) {
    const { source, expected } = randomCProgram(seed, width, width > 8 ? 1 : 2);
    const { circuit, plan, expected: clear } = compiled(source, backend);
    const values = plan && interpretPlan(plan, circuit.inputs);
    const printed = plan?.outputs.map((output) => printedValues(plan, output, (wire) => values[wire])) ?? clear;
    expect(whole(circuit, printed), source).toEqual(expected);
  }
});
