/** Plans a program on digits for any limits, and checks it on plain digits against the circuit as it was written. */

import { compile, familyOf, interpretPlan, printedValues, SeededRandom } from "#dsl";
import { Op } from "../circuit/circuit.ts";
import { slotLayout } from "../circuit/slots.ts";
import { runClear } from "../clear/run.ts";
import { NATIVE_LIMITS } from "../common/limits.ts";
import { rawRangeOf } from "../common/meaning.ts";
import { Problems } from "../common/problem.ts";
import { planBits } from "../families/bits/planner.ts";

/** Carries and comparisons go wrong at the ends of a range, so half of the values are there. */
function otherInputs({ inputs, ops, fields, bounds, types, typeIndices }, random) {
  const others = [...inputs];
  ops.forEach((op, node) => {
    if (op !== Op.input) return;
    const [least, most] = bounds.get(node) ?? rawRangeOf(types[typeIndices[node]]);
    const draw = () =>
      random.pick([least, most, ...[0, 1].map(() => BigInt(random.between(Number(least), Number(most))))]);
    others[fields[3 * node]] = Array.isArray(inputs[fields[3 * node]]) ? inputs[fields[3 * node]].map(draw) : draw();
  });
  return others;
}

/** Gives what the plan printed and what it should have, for each of several sets of inputs. */
export function printsOnDigits(source, workers, limits, rounds) {
  const { summary, compiled } = compile({ source, backend: "tfhe-shortint" }, { runtime: "native" });
  if (!compiled) throw new Error(`${JSON.stringify(summary.diagnostics)} in\n${source}`);
  const { circuit, written, backend, lines } = compiled;
  const lowering = { circuit, limits: NATIVE_LIMITS, layout: slotLayout(circuit), optimises: true };
  // A count of bits or a table's entry is an EncInt, whose word must hold it for the other inputs too.
  const ranges = { least: -1024n, most: 1023n };
  const { plan } = planBits(lowering, ranges, backend, { counting: familyOf(backend), workers, limits });
  const random = new SeededRandom(1);
  const all = Array.from({ length: rounds }, () => otherInputs(written, random));
  return {
    plan,
    printed: all.map((inputs) => {
      const values = interpretPlan(plan, inputs);
      return plan.outputs.map((output) => printedValues(plan, output, (wire) => values[wire]));
    }),
    expected: all.map((inputs) => runClear({ ...written, inputs }, lines, new Problems()).outputs),
  };
}
