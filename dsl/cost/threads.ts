/** How many threads a run gets, and what they do to its estimate. */

import type { Plan } from "../plan/plan.ts";
import type { Estimate } from "../schemas/report.ts";
import { estimateRun, type Machine, operationCosts, serialShare } from "./estimate.ts";
import type { Costing } from "./work.ts";

/** In WebAssembly each thread is a module with a copy of the keys. All of them together get this much memory. */
const POOL_BYTES = 2 ** 31;
const MOST_WORKERS = 16;
/** Starting a module and copying the keys to it takes about this long, so it must save more. */
const WORKER_MS = 1000;

export interface Threaded {
  threads: number;
  estimate: Estimate;
}

/** Left to itself, a native run takes every core, and a WebAssembly run as many as pay for their start. */
export function withThreads(
  plan: Plan,
  costing: Costing,
  machine: Machine & { cores?: number | undefined },
  asked: number | undefined,
): Threaded {
  const [alone, isPool] = [estimateRun(plan, costing, machine), machine.runtime === "wasm"];
  const room = isPool
    ? Math.max(1, Math.min(Math.floor((POOL_BYTES / alone.peakMemoryBytes + 1) / 2), MOST_WORKERS))
    : Number.POSITIVE_INFINITY;
  let threads = Math.min(asked ?? Number.POSITIVE_INFINITY, machine.cores ?? 1, room);
  // A card does the evaluation, and threads only make its keys.
  if (threads === 1 || machine.runtime === "gpu") return { threads, estimate: alone };
  const serial = serialShare(plan, operationCosts(plan, costing, machine.runtime));
  // Brent's bound.
  const evaluateMs = (count: number): number => alone.evaluateMs * (serial + (1 - serial) / count);
  while (isPool && !asked && threads > 1 && evaluateMs(threads - 1) - evaluateMs(threads) < WORKER_MS) threads--;
  // The keys pass through the first module once more, and through each of the others twice.
  const peakMemoryBytes = alone.peakMemoryBytes * (isPool ? 1 + 2 * (threads - 1) : 1);
  return { threads, estimate: { ...alone, evaluateMs: evaluateMs(threads), peakMemoryBytes } };
}
