import { blindRotations, type EncryptedBackend, Opcode } from "#dsl";

/** Short enough for progress and cancelling to feel immediate, and long enough for a coarse clock. */
const BATCH_MS = 50;
const LARGEST_BATCH = 4096;

/** Roughly, against an addition. Only the ratios matter: the time of one unit is learnt as the run goes. */
export function weightOf(opcode: Opcode, backend: EncryptedBackend): number {
  if (opcode === Opcode.bootstrap) return 100_000;
  if (backend.family !== "levelled") return 1 + 10_000 * blindRotations(opcode, backend);
  if (opcode === Opcode.relinearize || opcode === Opcode.rotate) return 60;
  if (opcode === Opcode.multiply) return backend.scheme === "bfv" ? 200 : 8;
  return opcode === Opcode.rescale || opcode === Opcode.multiplyMask ? 20 : 1;
}

/** Sizes batches so that each takes about BATCH_MS. */
export class Pacer {
  private allowance = 1;

  /** Whether a batch of `count` operations that weigh `weight` has room for more. The first always goes in. */
  admits(count: number, weight: number): boolean {
    return count === 0 || (count < LARGEST_BATCH && weight <= this.allowance);
  }

  record(weight: number, ms: number): void {
    // A clock can read zero for a short batch, so the growth is bounded.
    this.allowance = Math.min((weight * BATCH_MS) / Math.max(ms, 0.01), 4 * Math.max(this.allowance, weight));
  }
}
