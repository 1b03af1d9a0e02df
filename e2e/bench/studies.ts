/** Runs every study at both sizes, the small one on the page in Chromium, and writes docs/studies.md from the results. */

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "#engines";
import { STUDIES } from "#studies";
import type { Selection } from "./selection.ts";

export function resultsFile(id: string, size: string): string {
  return join(packageRoot, "dist", "bench", "studies", `${id}-${size}.json`);
}

export async function serverStudies({ resumes }: Selection): Promise<boolean> {
  mkdirSync(join(resultsFile("", ""), ".."), { recursive: true });
  const statuses = STUDIES.filter(({ id }) => !resumes || !existsSync(resultsFile(id, "server"))).map(({ id }) => {
    const [start, command] = [
      Date.now(),
      [join(packageRoot, "server", "bin.js"), "study", id, "--size", "server", "--json"],
    ];
    const { status, stdout } = spawnSync(process.execPath, command, {
      stdio: ["ignore", "pipe", "ignore"],
      maxBuffer: 2 ** 26,
    });
    writeFileSync(resultsFile(id, "server"), stdout);
    console.log(`${id}: status ${status}, ${Math.round((Date.now() - start) / 1000)} s`);
    return status;
  });
  return statuses.every((status) => status === 0);
}
