/** Keeps keys from one run to the next, and makes them ahead of a run. */

import type { Keys, Pool } from "./pool.ts";

/** Of the engines that wait for another run. The latest are kept whatever they take. */
const KEPT_BYTES = 2 ** 30;

export interface Held {
  pool: Pool;
  /** Settles when the keys are made and the helpers have them. */
  keys: Promise<Keys>;
}

interface Entry extends Held {
  signature: string;
  /** Unknown while the keys are being made. */
  bytes?: number;
}

export class Keyring {
  /** By backend, with the latest last. */
  private readonly entries = new Map<string, Entry>();

  /** Hands over the keys for a signature. Any others that are still being made would disturb a run, and are dropped. */
  take(backend: string, signature: string): Held | undefined {
    const own = this.entries.get(backend);
    for (const [other, entry] of this.entries) {
      if (entry === own ? entry.signature !== signature : entry.bytes === undefined) this.drop(other);
    }
    const held = this.entries.get(backend);
    this.entries.delete(backend);
    return held;
  }

  /** The pool holds no ciphertext. */
  keep(backend: string, signature: string, held: Held): void {
    const entry: Entry = { pool: held.pool, keys: held.keys, signature };
    this.drop(backend);
    this.entries.set(backend, entry);
    held.keys.then(
      ({ keyBytes }) => {
        entry.bytes = 3 * keyBytes * held.pool.size;
        this.trim();
      },
      () => this.entries.get(backend) === entry && this.drop(backend),
    );
  }

  private trim(): void {
    let total = 0;
    for (const [age, [backend, { bytes = 0 }]] of [...this.entries].reverse().entries()) {
      total += bytes;
      if (age > 0 && total > KEPT_BYTES) this.drop(backend);
    }
  }

  private drop(backend: string): void {
    this.entries.get(backend)?.pool.close();
    this.entries.delete(backend);
  }

  close(): void {
    for (const backend of this.entries.keys()) this.drop(backend);
  }
}
