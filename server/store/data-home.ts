import { homedir } from "node:os";
import { join } from "node:path";

/** For what a user would miss, where the cache is for what can be built again. */
export function dataHome(): string {
  return join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "fhe-playground");
}
