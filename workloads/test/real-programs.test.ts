import { expect, test } from "vitest";
import { compile, interpretPlan, printedValues, rightDigits } from "#dsl";
import { bitsRight, isShownRight, realProgram } from "#workloads";
import { exponential, fromDouble, squareRoot, toDouble } from "../random/long-reals.ts";

test("the long reals know their constants, and a wrong digit when they see one", () => {
  const root = squareRoot(fromDouble(2));
  expect([toDouble(root), toDouble(exponential(fromDouble(-1)))]).toEqual([Math.SQRT2, 0.36787944117144233]);
  expect(
    ["1.4142135623730950488016887", "1.414", "1e+0", "1.4143", "1.4140"].map((text) => isShownRight(text, root)),
  ).toEqual([true, true, true, false, false]);
});

test.each(["seal-ckks", "openfhe-ckks", "lattigo-ckks"])(
  "random reals on %s are planned to the true answer",
  (backend) => {
    for (let i = 0; i < 12; i++) {
      const { source, truths } = realProgram(100 * backend.charCodeAt(0) + i);
      const { compiled, summary } = compile({ source, backend }, { runtime: "native" });
      expect(summary.status, source).toBe("ok");
      const { plan, circuit, expected, standards } = compiled;
      const wires = interpretPlan(plan, circuit.inputs);
      for (const [print, truth] of truths.entries()) {
        const [value] = printedValues(plan, plan.outputs[print], (wire) => wires[wire]);
        const cancelled = Math.log2(standards[print].magnitude / Math.abs(toDouble(truth)));
        expect(bitsRight(value, truth) + cancelled, source).toBeGreaterThan(12);
        const [meant] = expected[print];
        expect(
          isShownRight(rightDigits(value, meant, Math.abs(value - meant) + Math.abs(meant) * 1e-9), truth),
          source,
        ).toBe(true);
      }
    }
  },
);
