/** The package's main export, apart from where its engines come from. docs/library.md describes it. */

import { DEFAULT_BACKEND, type Interface, type Parties, type Report } from "#dsl";
import { run } from "#runtime";
import { Client, type ClientOptions } from "./client.ts";
import { Evaluator, type EvaluatorOptions } from "./evaluator.ts";
import type { HostFor, Placement } from "./party.ts";
import { compileProgram, type Program } from "./program.ts";

export type { Client, Evaluator, HostFor };

export interface Request {
  source: string;
  /** It is `seal-bfv` by default. */
  backend?: string | undefined;
  /** These are as in the HTTP API, and are checked when the program is compiled. */
  options?: object | undefined;
}

export interface Library {
  /** Runs both parties here, and checks the result. What went wrong with the program or its run is in the report. */
  run(request: Request, placement?: Placement): Promise<Report>;
  /** Compiles a program for two parties, or rejects with a `CompileError`. */
  compile(request: Request & Pick<Parties, "owners">, placement?: Placement): Promise<Program>;
  Client: { create(itsInterface: Interface, options?: ClientOptions): Promise<Client> };
  Evaluator: { create(plan: Uint8Array, keys: Uint8Array, options?: EvaluatorOptions): Promise<Evaluator> };
}

function complete({ source, backend = DEFAULT_BACKEND, options }: Request): Request & { backend: string } {
  if (typeof source !== "string") throw new TypeError("A request needs a `source`, which is the program's text.");
  return { source, backend, options };
}

export function libraryOn(hostFor: HostFor): Library {
  return {
    async run(given, placement = {}) {
      const [request, { signal, onProgress: onEvent }] = [complete(given), placement];
      return run(request, hostFor(request.backend, placement), { signal, onEvent });
    },
    async compile(given, placement = {}) {
      const request = complete(given);
      placement.signal?.throwIfAborted();
      return compileProgram(request, hostFor(request.backend, placement), { owners: given.owners });
    },
    Client: { create: (itsInterface, options = {}) => Client.create(hostFor, itsInterface, options) },
    Evaluator: { create: (plan, keys, options = {}) => Evaluator.create(hostFor, plan, keys, options) },
  };
}
