/** The package's main export under Node. An engine that is not in the cache is built when it is first needed. */

import type * as Library from "../../wasm/library/index.ts";
import { libraryOn } from "../../wasm/library/index.ts";
import { nodeHost } from "../engines/host.ts";
import { runtimeFor } from "../engines/runtimes.ts";

export * from "../../wasm/library/exports.ts";
export type Client = Library.Client;
export type Evaluator = Library.Evaluator;

export const { run, compile, Client, Evaluator } = libraryOn((backend, { runtime }) =>
  nodeHost(runtimeFor(backend, runtime).runtime),
);
