/** Gets the keys that a plan needs: from a keyring if they are there, and else from a new engine. */

import {
  type Compiled,
  type EncryptedBackend,
  type Parameters,
  type Plan,
  ringParameters,
  withBigIntsAsText,
} from "#dsl";
import type { Built } from "./engine.ts";
import type { Host } from "./host.ts";
import type { KeyedPool } from "./keyring.ts";
import { type Keys, Pool } from "./pool.ts";

export interface Job extends Compiled {
  plan: Plan;
  backend: EncryptedBackend;
}

/** What the library really built, checked against the security table. A weaker ring than planned is never used. */
export function builtParameters({ backend, options }: Job, built: Built, planned: Parameters): Parameters {
  if (backend.family !== "levelled") {
    if (built.ringDegree === backend.ringDegree && built.lweDimension === backend.lweDimension) return planned;
    throw new Error(`its ${backend.parameterSet} has other dimensions than the playground knows`);
  }
  const actual = ringParameters(built.ringDegree, built.primes, options.params ?? {});
  if ((actual.securityBits ?? 0) >= (planned.securityBits ?? 0)) return { ...planned, ...actual };
  throw new Error(
    `it built a ${actual.modulusBits}-bit modulus at ring degree ${built.ringDegree}, less secure than planned`,
  );
}

/** Two jobs on one backend can use the same keys if this is equal. A pool of modules can grow later. */
export function signatureOf({ plan: { header }, threads }: Job, { runtime }: Host): string {
  return JSON.stringify([header.slots, header.ring, header.keys, runtime === "native" && threads], withBigIntsAsText);
}

/** Starts the helpers that a job's threads call for. */
export async function withHelpers({ pool, keys }: KeyedPool, job: Job, { runtime }: Host): Promise<Keys> {
  const made = await keys;
  if (runtime === "wasm") await pool.growTo(job.threads, job.plan.header);
  return made;
}

export interface Making {
  waiting(detail: string): void;
  /** The engine has started, and its keys come next. */
  started(): void;
  signal?: AbortSignal | undefined;
}

export function newKeys(job: Job, host: Host, { waiting, started, signal }: Making): KeyedPool {
  const pool = new Pool(() => host.launch(job.backend.library, waiting, signal, job.options));
  const keys = pool.startClient().then(() => {
    signal?.throwIfAborted();
    started();
    return pool.makeKeys(job.plan.header, job.threads, () => host.now());
  });
  return { pool, keys };
}
