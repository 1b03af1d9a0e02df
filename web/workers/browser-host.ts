import type { LibraryId } from "#dsl";
import { type Connection, type Host, PendingCall, Unavailable } from "#runtime";
import { engineFiles, engineState, fetchAvailability, POLL_MS, pause } from "../running/api.ts";
import { browserMachine } from "../running/machine.ts";
import type { EngineReply, EngineStart } from "./engine.ts";
import type { EngineSource } from "./messages.ts";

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

/** By address. A module is compiled once, and every worker gets the same code. */
const modules = new Map<string, Promise<WebAssembly.Module>>();

/** From its bytes and not as a stream, for which a static host would have to know the type of a .wasm file. */
async function fetchModule(href: string): Promise<WebAssembly.Module> {
  const response = await fetch(href).catch(() => undefined);
  if (!response?.ok) throw new Error("its files could not be fetched. Check the network, or reload the page");
  return WebAssembly.compile(await response.arrayBuffer());
}

function moduleAt({ href }: URL): Promise<WebAssembly.Module> {
  const module = modules.get(href) ?? fetchModule(href);
  modules.set(href, module);
  module.catch(() => modules.delete(href));
  return module;
}

async function connect(worker: Worker, start: EngineStart): Promise<Connection> {
  const pending = new PendingCall();
  const end = (cause: string): void => {
    worker.terminate();
    pending.end(new Error(cause));
  };
  worker.onmessage = ({ data }: MessageEvent<EngineReply>) =>
    typeof data === "string" ? end(data) : pending.answer(data);
  worker.onerror = (event) => {
    event.preventDefault();
    end(event.message ?? "its worker could not be loaded");
  };
  await pending.start(() => worker.postMessage(start));
  return {
    call: (request) => pending.start(() => worker.postMessage(request, [request.buffer])),
    close: () => end("it was closed"),
  };
}

/** `startEngine` makes a worker of engine.ts. Workers share no memory, so the page needs no cross-origin isolation. */
export function browserHost(source: EngineSource, startEngine: () => Worker, slowdown?: number): Host {
  return {
    runtime: "wasm",
    machine: browserMachine(),
    cores: navigator.hardwareConcurrency,
    now: () => performance.now(),
    slowdown: () => slowdown,
    async launch(library, waiting) {
      const { glue, module } = engineFiles(source.base, library, await buildOf(library, source, waiting));
      const start = { library, glue: glue.href, module: await moduleAt(module) };
      return connect(startEngine(), start);
    },
  };
}
