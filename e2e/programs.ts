/** Finds the other programs that the tests drive, and as root installs one from the system's packages if it is missing. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { spawnSync } from "./children.ts";

export const IS_ROOT = process.getuid?.() === 0;

export function onPath(...names: string[]): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

export function runInstaller(command: string): void {
  console.error(`Installing: ${command}`);
  spawnSync(command, [], {
    shell: true,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
}

export function installPackage(name: string): void {
  if (IS_ROOT) runInstaller(`apt-get update -qq && apt-get install -y -qq --no-install-recommends ${name}`);
}

/** Gives the program's path. It goes by any of the names, and is in that Debian package. */
export function programIn(debianPackage: string, ...names: string[]): string {
  if (!onPath(...names)) installPackage(debianPackage);
  const path = onPath(...names);
  if (!path) throw new Error(`This test needs ${names[0]}. On Debian: sudo apt-get install ${debianPackage}`);
  return path;
}
