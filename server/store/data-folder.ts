import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "#runtime";
import type { ServerLimits } from "../limits.ts";
import type { Log } from "../log.ts";
import { dataHome } from "./data-home.ts";
import { isLocked } from "./database.ts";
import { LinkStore } from "./links.ts";
import { RunStore } from "./runs.ts";

export interface Stores {
  runs: RunStore;
  links: LinkStore;
}

function opened<Store>(file: string, open: (file: string) => Store): Store {
  try {
    return open(file);
  } catch (error) {
    const cause = isLocked(error) ? "Another server is using it. Give this one its own --data-dir." : messageOf(error);
    throw new Error(`${file} cannot be opened. ${cause}`, { cause: error });
  }
}

/** Two servers can share links, and never a queue. A second one in the default folder keeps its runs in memory. */
export function openStores(given: string | undefined, limits: ServerLimits, log: Log): Stores {
  const folder = given ?? dataHome();
  // It holds people's inputs, and the server's key.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const links = opened(join(folder, "links.sqlite"), (file) => new LinkStore(file, limits.links));
  try {
    return { links, runs: opened(join(folder, "runs.sqlite"), (file) => new RunStore(file, limits.store)) };
  } catch (error) {
    if (given !== undefined || !isLocked((error as Error).cause)) throw error;
    log.warn({ folder }, "Another server has this folder's runs, so these will not survive a restart. Use --data-dir.");
    return { links, runs: new RunStore(":memory:", limits.store) };
  }
}
