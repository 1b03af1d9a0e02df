/** The package's main export in a browser. An engine's module is fetched when it is first needed. */

import type * as Library from "../../wasm/library/index.ts";
import { libraryOn } from "../../wasm/library/index.ts";
import { hostOnModules } from "../workers/module-host.ts";
import { moduleFiles } from "./module-files.ts";

export * from "../../wasm/library/exports.ts";
export type Client = Library.Client;
export type Evaluator = Library.Evaluator;

/** The user's bundler finds this file beside the package's own bundle. */
const startEngine = (): Worker => new Worker(new URL("./engine.js", import.meta.url), { type: "module" });

export const { run, compile, Client, Evaluator } = libraryOn((_backend, { modules }) =>
  hostOnModules(async (library) => moduleFiles(library, modules), startEngine),
);
