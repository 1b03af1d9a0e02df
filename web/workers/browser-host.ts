import type { LibraryId } from "#dsl";
import { GLUE_FILE, type Host, MODULE_FILE, startModule, Unavailable } from "#runtime";
import { engineState, fetchAvailability, POLL_MS, pause } from "../running/api.ts";
import { browserMachine } from "../running/machine.ts";
import type { EngineSource } from "./messages.ts";

/** The server is asked only while the engine is not known to be ready. */
async function folderOf(
  library: LibraryId,
  { base, availability }: EngineSource,
  waiting: (detail: string) => void,
): Promise<URL> {
  for (let known = availability; ; known = await fetchAvailability(base)) {
    const engine = engineState(known, library, "wasm");
    if (engine?.state === "ready") return new URL(`engines/${library}/${engine.build}/`, base);
    if (engine?.state === "unavailable") throw new Unavailable(engine.detail);
    if (engine?.state === "failed") throw new Error(`it could not be built. ${engine.detail}`);
    if (engine) {
      waiting(engine.detail ?? "Waiting for its build");
      await pause(POLL_MS);
    }
  }
}

/** Runs the engine on the worker's own thread. */
export function browserHost(source: EngineSource, slowdown?: number): Host {
  return {
    runtime: "wasm",
    machine: browserMachine(),
    cores: 1,
    now: () => performance.now(),
    slowdown: () => slowdown,
    async launch(library, waiting) {
      const folder = await folderOf(library, source, waiting);
      const [glue, module] = await Promise.all([
        import(/* @vite-ignore */ new URL(GLUE_FILE, folder).href),
        WebAssembly.compileStreaming(fetch(new URL(MODULE_FILE, folder))),
      ]);
      const call = await startModule(library, glue, module);
      return { call: async (request) => call(request), close: () => {} };
    },
  };
}
