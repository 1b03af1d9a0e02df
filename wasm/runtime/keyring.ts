/** Keeps keys from one run to the next, and makes them ahead of a run. */

import type { Keys, Pool } from "./pool.ts";

/** The engines that wait for another run may take this much together. A module never gives memory back. */
const KEPT_BYTES = 2 ** 31;

export interface KeyedPool {
  pool: Pool;
  /** Settles when the keys are made and the helpers have them. */
  keys: Promise<Keys>;
}

interface Entry extends KeyedPool {
  signature: string;
  bytes: number;
  isReady: boolean;
}

export class Keyring {
  /** These are by backend, with the latest last. */
  private readonly entries = new Map<string, Entry>();

  constructor(readonly mostBytes = KEPT_BYTES) {}

  /** Hands over the keys for a signature. Any others that are still being made would disturb a run, and are dropped. */
  take(backend: string, signature: string): KeyedPool | undefined {
    const own = this.entries.get(backend);
    for (const [other, entry] of this.entries) {
      if (entry === own ? entry.signature !== signature : !entry.isReady) this.drop(other);
    }
    const keyed = this.entries.get(backend);
    this.entries.delete(backend);
    return keyed;
  }

  /** The pool holds no ciphertext, and takes `bytes` of memory. The oldest keys make room for it. */
  keep(backend: string, signature: string, { pool, keys }: KeyedPool, bytes: number): void {
    const entry: Entry = { pool, keys, signature, bytes, isReady: false };
    this.drop(backend);
    this.entries.set(backend, entry);
    keys.then(
      () => Object.assign(entry, { isReady: true }),
      () => this.entries.get(backend) === entry && this.drop(backend),
    );
    let total = 0;
    for (const [other, kept] of [...this.entries].reverse()) {
      total += kept.bytes;
      if (total > this.mostBytes) this.drop(other);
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
