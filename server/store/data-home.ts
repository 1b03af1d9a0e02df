import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** For what a user would miss, where the cache is for what can be built again. */
export function dataHome(): string {
  return join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "fhe-playground");
}

/** This holds the plans, keys and ciphertexts of private runs. */
export function vaultFolderIn(dataFolder: string): string {
  return resolve(dataFolder, "private");
}
