/** The passes on a plan of gates, in their order. */

import type { Lowering } from "../../../plan/lowering.ts";
import { type Pass, whenOptimising } from "../../../plan/passes.ts";
import type { Body } from "../../../plan/plan.ts";
import { fuseLookups } from "./fuse-lookups.ts";
import { gatesToLookups } from "./gates-to-lookups.ts";
import { mergeAddends } from "./merge-addends.ts";
import { onNetwork } from "./network.ts";
import { shareRotations } from "./share-rotations.ts";
import { shareXors } from "./share-xors.ts";

export interface BitContext extends Lowering {
  /** The backend evaluates tables, and not gates. */
  looksUp: boolean;
  bootstrapsOf(body: Body): number;
}

const ON_GATES: Pass<BitContext>[] = [
  {
    name: "share-xors",
    when: whenOptimising,
    apply: (gates, context) => shareXors(gates, context, context.looksUp ? undefined : context.bootstrapsOf),
  },
  { name: "gates-to-lookups", when: ({ looksUp }) => looksUp, apply: gatesToLookups },
];

const ON_LOOKUPS = {
  "share-rotations": shareRotations,
  "fuse-lookups": fuseLookups,
  "merge-addends": mergeAddends,
  "share-fused-rotations": shareRotations,
};

function when({ optimises, looksUp }: BitContext): boolean {
  return optimises && looksUp;
}

export const BIT_PASSES: Pass<BitContext>[] = [
  ...ON_GATES,
  ...Object.entries(ON_LOOKUPS).map(([name, pass]) => ({ name, when, apply: onNetwork(pass) })),
];

/** These give the same plan, and save rebuilding it after each pass on lookups when nobody inspects it. */
export const JOINED_BIT_PASSES: Pass<BitContext>[] = [
  ...ON_GATES,
  { name: "all-on-lookups", when, apply: onNetwork(...Object.values(ON_LOOKUPS)) },
];
