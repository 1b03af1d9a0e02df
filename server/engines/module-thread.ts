/** The thread that thread.ts starts. */

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { GLUE_FILE, MODULE_FILE, startModule } from "#runtime";
import type { ModuleLocation } from "./thread.ts";

const { library, directory } = workerData as ModuleLocation;
const glue: unknown = await import(pathToFileURL(join(directory, GLUE_FILE)).href);
const call = await startModule(library, glue, await WebAssembly.compile(await readFile(join(directory, MODULE_FILE))));
parentPort?.on("message", (request: Uint8Array) => parentPort?.postMessage(call(request)));
parentPort?.postMessage(new Uint8Array());
