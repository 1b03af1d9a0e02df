/** The passes on a levelled plan. They come in groups, since the search for a ring goes on between them. */

import type { Lowering } from "../../../plan/lowering.ts";
import { type Pass, whenOptimising, whenPrivate } from "../../../plan/passes.ts";
import { deferRelinearization } from "./defer-relinearization.ts";
import { dropSpentPrimes } from "./drop-spent-primes.ts";
import { groupRotations } from "./group-rotations.ts";
import { maskPrints } from "./mask-prints.ts";
import { alignPrints, placeRescales } from "./place-rescales.ts";
import { relinearize } from "./relinearize.ts";
import { shareRotationKeys } from "./share-rotation-keys.ts";
import { shrinkPrints } from "./shrink-prints.ts";

export const KEY_SWITCHING: Pass[] = [
  { name: "mask-prints", when: whenPrivate, apply: maskPrints },
  { name: "share-rotation-keys", apply: shareRotationKeys },
  { name: "group-rotations", when: whenOptimising, apply: groupRotations },
  { name: "relinearize", apply: relinearize },
];

/** BGV and CKKS drop primes as they multiply. With `refresh`, CKKS bootstraps when it has none left. */
export const RESCALING: Pass<Lowering & { isReal: boolean; refresh?: Parameters<typeof placeRescales>[3] }>[] = [
  { name: "place-rescales", apply: (body, context) => placeRescales(body, context, context.isReal, context.refresh) },
  { name: "align-prints", when: whenPrivate, apply: (body, context) => alignPrints(body, context, context.isReal) },
];

/** BFV drops primes only once the ring is known, as far as the noise has `spent` them. */
export const SWITCHING: Pass<Lowering & { spent: Parameters<typeof dropSpentPrimes>[2] }>[] = [
  { name: "drop-spent-primes", apply: (body, context) => dropSpentPrimes(body, context, context.spent) },
];

export const FINISHING: Pass[] = [{ name: "defer-relinearization", when: whenOptimising, apply: deferRelinearization }];

/** A private plan's reply has a level of its own, once the primes are known. */
export const SHRINKING: Pass<Lowering & { level: number; keepsScale: boolean }>[] = [
  { name: "shrink-prints", apply: (body, context) => shrinkPrints(body, context, context.level, context.keepsScale) },
];
