import type { BitBackend } from "../../backends/backends.ts";
import type { Ranges } from "../../clear/ranges.ts";
import { type Counting, countPlan } from "../../plan/counts.ts";
import type { Lowering } from "../../plan/lowering.ts";
import { applyPasses } from "../../plan/passes.ts";
import { argumentsAt, type BitHeader, type Body, Opcode, operandsAt, PLAN_FORMAT, type Plan } from "../../plan/plan.ts";
import { wordFormatOf } from "./format.ts";
import { Gates } from "./gates.ts";
import { entriesOf, LARGEST_SQUARED_NORM, largestValues, lookupOf, reachOf, squaredNorm } from "./lookup.ts";
import { lowerToGates } from "./lower-gates.ts";
import { BIT_PASSES, JOINED_BIT_PASSES } from "./passes/index.ts";
import { Tables } from "./tables.ts";

/** TFHE-rs would compute a lookup that is too noisy or out of range without complaint, and get it wrong. */
function requireSound({ operations }: Body): void {
  const most = largestValues(operations);
  operations.opcodes.forEach((opcode, index) => {
    if (opcode !== Opcode.lookup) return;
    const lookup = lookupOf(operandsAt(operations, index), argumentsAt(operations, index));
    const [low, high] = reachOf(lookup, (value) => most[value]);
    const isIndependent = new Set(lookup.operands).size === lookup.operands.length;
    const isQuiet = isIndependent && squaredNorm(lookup.weights) <= LARGEST_SQUARED_NORM;
    if (!isQuiet || low < 0 || high >= entriesOf(lookup.tables.length)) throw new Error(`lookup ${index} is not sound`);
  });
}

export function planBits(lowering: Lowering, ranges: Ranges, backend: BitBackend, counting: Counting): Plan<BitHeader> {
  const [format, looksUp] = [wordFormatOf(lowering.circuit.meaning, ranges), backend.scheme === "shortint"];
  const bootstrapsOf = ({ operations }: Body): number => countPlan(operations, counting).bootstraps;
  const body = applyPasses(
    lowerToGates(new (lowering.optimises && looksUp ? Tables : Gates)(lowering), lowering, format),
    { ...lowering, looksUp, bootstrapsOf },
    lowering.inspects ? BIT_PASSES : JOINED_BIT_PASSES,
  );
  requireSound(body);
  return {
    header: {
      format: PLAN_FORMAT,
      backend: backend.id,
      scheme: backend.scheme,
      encoding: { kind: "bits", ...format },
      slots: 1,
      keys: { relinearization: false, rotations: [], bootstrapping: true },
    },
    ...body,
  };
}
