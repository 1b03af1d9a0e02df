import type { BitBackend } from "../../backends/backends.ts";
import type { Ranges } from "../../clear/ranges.ts";
import { countPlan } from "../../plan/counts.ts";
import type { Lowering } from "../../plan/lowering.ts";
import { applyPasses, type Passes } from "../../plan/passes.ts";
import { argumentsAt, type Body, Opcode, operandsAt, PLAN_FORMAT, type Plan } from "../../plan/plan.ts";
import { wordFormatOf } from "./format.ts";
import { Gates } from "./gates.ts";
import { entriesOf, LARGEST_SQUARED_NORM, largestValues, lookupOf, reachOf, squaredNorm } from "./lookup.ts";
import { lowerToGates } from "./lower-gates.ts";
import { fuseLookups } from "./passes/fuse-lookups.ts";
import { gatesToLookups } from "./passes/gates-to-lookups.ts";
import { mergeAddends } from "./passes/merge-addends.ts";
import { onNetwork } from "./passes/network.ts";
import { shareRotations } from "./passes/share-rotations.ts";
import { shareXors } from "./passes/share-xors.ts";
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

const LOOKUP_PASSES = {
  "share-rotations": shareRotations,
  "fuse-lookups": fuseLookups,
  "merge-addends": mergeAddends,
  "share-fused-rotations": shareRotations,
};

function lookupPasses({ inspects }: Lowering): Passes {
  if (!inspects) return { all: onNetwork(...Object.values(LOOKUP_PASSES)) };
  return Object.fromEntries(Object.entries(LOOKUP_PASSES).map(([name, pass]) => [name, onNetwork(pass)]));
}

export function planBits(lowering: Lowering, ranges: Ranges, backend: BitBackend): Plan {
  const format = wordFormatOf(lowering.circuit.meaning, ranges);
  const [{ optimises }, looksUp] = [lowering, backend.family === "lookups"];
  const maps = optimises && looksUp;
  const bootstraps = ({ operations }: Body): number => countPlan(operations, backend).bootstraps;
  const body = applyPasses(lowerToGates(new (maps ? Tables : Gates)(lowering), lowering, format), lowering, {
    "share-xors": optimises && ((gates) => shareXors(gates, lowering, looksUp ? undefined : bootstraps)),
    "gates-to-lookups": looksUp && gatesToLookups,
    ...(maps && lookupPasses(lowering)),
  });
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
