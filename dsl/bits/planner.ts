import type { BitBackend } from "../backends.ts";
import type { Ranges } from "../clear/ranges.ts";
import type { Lowering } from "../plan/lowering.ts";
import { PLAN_FORMAT, type Plan } from "../plan/plan.ts";
import { wordFormatOf } from "./format.ts";
import { gatesToLookups } from "./lookups.ts";
import { lowerToGates } from "./lower-gates.ts";

export function planBits(lowering: Lowering, ranges: Ranges, backend: BitBackend): Plan {
  const format = wordFormatOf(lowering.circuit.meaning, ranges);
  const gates = lowerToGates(lowering, format);
  return {
    header: {
      format: PLAN_FORMAT,
      backend: backend.id,
      scheme: backend.scheme,
      encoding: { kind: "bits", ...format },
      slots: 1,
      keys: { relinearization: false, rotations: [], bootstrapping: true },
    },
    ...(backend.family === "lookups" ? gatesToLookups(gates, lowering) : gates),
  };
}
