/** How wide the waves of a plan on bits are, on each kind of engine. */

import { type BitBackend, CARD_WORKERS, lookupSetOf, type PlanHeader, type Runtime } from "#dsl";
import type { WaveShape } from "./wave-batcher.ts";

/** A wave of 4096 spreads the cost of a call thinly. A ciphertext takes 16 KiB, so working ahead takes up to 2 GiB. */
const ON_A_CARD: WaveShape = { workers: CARD_WORKERS, isOneLane: true, share: 32, mostAhead: 2 ** 17 };

/** TFHE-rs's engine takes this many lookups through the keys in step. */
const LOOKUPS_IN_STEP = 8;

export function waveShapeOf(backend: BitBackend, header: PlanHeader, runtime: Runtime, threads: number): WaveShape {
  if (runtime === "gpu") return ON_A_CARD;
  const set = lookupSetOf(backend, header);
  return { workers: threads, isOneLane: set?.isForGpu ?? false, share: set ? LOOKUPS_IN_STEP : 1, mostAhead: 1024 };
}
