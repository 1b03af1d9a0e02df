import type { Interface } from "#dsl";
import { Client } from "#private";
import { browserHost } from "../workers/browser-host.ts";
import { BASE } from "./api.ts";

function startEngine(): Worker {
  return new Worker(new URL("../workers/engine.ts", import.meta.url), { type: "module" });
}

/** It refuses an interface that is short of 128-bit security. Its key is in its engine, in a worker of its own. */
export function createClient(itsInterface: unknown, key?: Uint8Array): Promise<Client> {
  const hostFor = (): ReturnType<typeof browserHost> => browserHost({ base: BASE, availability: [] }, startEngine);
  return Client.create(hostFor, itsInterface as Interface, { key });
}
