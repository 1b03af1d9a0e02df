import type { LibraryId } from "#dsl";
import { POLL_MS, pause } from "#private";
import { type Host, Unavailable } from "#runtime";
import { engineFiles, engineState, fetchAvailability } from "../running/api.ts";
import type { EngineSource } from "./messages.ts";
import { hostOnModules } from "./module-host.ts";

/** The server is asked only while the engine is not known to be ready. */
async function buildOf(
  library: LibraryId,
  { base, availability }: EngineSource,
  waiting: (detail: string) => void,
): Promise<string> {
  for (let known = availability; ; known = await fetchAvailability(base)) {
    const engine = engineState(known, library, "wasm");
    if (engine?.state === "ready") return engine.build ?? "";
    if (engine?.state === "unavailable") throw new Unavailable(engine.detail);
    if (engine?.state === "failed") throw new Error(`it could not be built. ${engine.detail}`);
    if (engine) {
      waiting(engine.detail ?? "Waiting for its build");
      await pause(POLL_MS);
    }
  }
}

/** The page's engines come from its server, or from its static site. */
export function browserHost(source: EngineSource, startEngine: () => Worker, slowdown?: number): Host {
  const host = hostOnModules(
    async (library, waiting) => engineFiles(source.base, library, await buildOf(library, source, waiting)),
    startEngine,
  );
  return { ...host, slowdown: () => slowdown, ready: () => source.ready ?? [] };
}
