/** This is the evaluator of a private run, as its client sees it. It can be on a server, or in the same process. */

import type { Prepared, Report, RunEvent, RunRequest } from "#dsl";

export interface Calling {
  signal?: AbortSignal | undefined;
  /** It is told how many bytes of the message have gone. */
  onSent?: ((bytes: number) => void) | undefined;
}

/** A query that the evaluator has taken. */
export interface Query {
  /** Gives the evaluator's report, which has no outputs. Aborting cancels the evaluation. */
  finish(onEvent: (event: RunEvent) => void): Promise<Report>;
  /** There is one once the report says `ok`. */
  reply(): Promise<Uint8Array>;
}

export interface Counterpart {
  /** The evaluator compiles the text itself, and gives the interface. */
  prepare(request: RunRequest, calling: Calling): Promise<Prepared>;
  /** It may have forgotten the keys, or the program with them. */
  hasKeys(program: string, hash: string, calling: Calling): Promise<boolean>;
  sendKeys(program: string, keys: Uint8Array, calling: Calling): Promise<void>;
  sendRequest(program: string, request: Uint8Array, calling: Calling): Promise<Query>;
  close(): void;
}
