import { type Compiled, interpretPlan, type NoiseSample, Opcode, type Plan, predictedBitsOf, spanOf } from "#dsl";
import type { Pool } from "./pool.ts";
import { precisionOf } from "./verify.ts";

/** A step of the scheduler that measures an operation's noise with the secret key, and sets the prediction beside it. */
export function noiseProbe(
  pool: Pool,
  compiled: Compiled,
  plan: Plan,
  samples: NoiseSample[],
): (index: number) => Promise<void> {
  const { circuit, lines } = compiled;
  const { opcodes, nodes, resultStarts } = plan.operations;
  const truths = plan.header.encoding.kind === "real" ? interpretPlan(plan, circuit.inputs) : undefined;
  return async (index) => {
    const value = resultStarts[index];
    const measured = truths
      ? precisionOf((await pool.decrypt([value]))[0].slots, truths[value])
      : await pool.probe(value);
    const predicted = predictedBitsOf(compiled, value);
    samples.push({
      operation: Opcode[opcodes[index]],
      line: lines.lineOf(spanOf(circuit, nodes[index]).start),
      ...(predicted !== undefined && { predictedBits: predicted }),
      measuredBits: Math.min(measured, 1e4),
    });
  };
}
