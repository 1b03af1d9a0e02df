/** What a client and an evaluator have in common: engines of their own, and calls that take turns on them. */

import { type EncryptedBackend, LIBRARIES, type RunEvent, type Runtime } from "#dsl";
import { type Host, messageOf, Pool } from "#runtime";

/** Every long call takes these. */
export interface Control {
  /** An engine can be stopped within a call only by ending it, so aborting also closes a client or an evaluator. */
  signal?: AbortSignal | undefined;
  /** It gets the events of the HTTP API: each phase, and the progress within it. */
  onProgress?: ((event: RunEvent) => void) | undefined;
}

export interface Placement extends Control {
  /** Under Node, this chooses the native engine or the browser's. A browser has only `wasm`. */
  runtime?: Runtime | undefined;
  /** In a browser, this is the address of a folder that `fhe-playground modules` wrote. */
  modules?: string | URL | undefined;
}

export type HostFor = (backend: string, placement: Placement) => Host;

export class Party {
  readonly pool: Pool;
  private lastCall: Promise<unknown> = Promise.resolve();
  private closedBecause: string | undefined;

  constructor(
    private readonly noun: "client" | "evaluator",
    private readonly backend: EncryptedBackend,
    host: Host,
    { signal, onProgress }: Control,
  ) {
    const waiting = (detail: string): void => onProgress?.({ type: "phase", phase: "load", detail });
    this.pool = new Pool(() => host.launch(backend.library, waiting, signal));
  }

  /** An engine that has failed within a call holds ciphertexts that nothing would free, so any failure closes it. */
  inTurn<Result>(signal: AbortSignal | undefined, work: () => Promise<Result>): Promise<Result> {
    const abort = (): void => this.close("a call was aborted");
    const call = this.lastCall.then(async () => {
      this.requireOpen();
      signal?.addEventListener("abort", abort);
      try {
        signal?.throwIfAborted();
        return await work();
      } catch (error) {
        if (signal?.aborted) abort();
        signal?.throwIfAborted();
        this.requireOpen();
        this.close("its engine failed");
        throw new Error(`${LIBRARIES[this.backend.library].name} failed: ${messageOf(error)}`, { cause: error });
      } finally {
        signal?.removeEventListener("abort", abort);
      }
    });
    this.lastCall = call.catch(() => {});
    return call;
  }

  requireOpen(): void {
    if (this.closedBecause)
      throw new Error(`This ${this.noun} is closed, because ${this.closedBecause}. Create another.`);
  }

  close(cause = "`close` was called"): void {
    this.closedBecause ??= cause;
    this.pool.close();
  }
}
