/** Builds and runs the programs in direct/, each of which uses one library without the playground. */

import { cpSync } from "node:fs";
import { join } from "node:path";
import type { LibraryId } from "#dsl";
import { buildProject, engineSource, packageRoot } from "#engines";
import { spawnSync } from "../children.ts";

const LONGEST_RUN_MS = 600_000;

export interface DirectRun {
  evaluateMs: number;
  ringDegree: number;
  /** The first slot of the result. */
  value: number;
}

/** Gives the program's path. Go and Cargo write beside their sources, so those are copied first. */
export async function buildDirect(library: LibraryId): Promise<string> {
  const folder = join(packageRoot, "dist", "bench", "direct", library);
  let source = join(packageRoot, "e2e", "bench", "direct", library);
  if (library === "lattigo" || library === "tfhe") {
    const copy = join(folder, "source");
    cpSync(source, library === "lattigo" ? join(copy, "direct") : copy, { recursive: true });
    for (const name of library === "lattigo" ? ["go.mod", "go.sum"] : [])
      cpSync(engineSource(library, "engine", name), join(copy, name));
    source = copy;
  }
  await buildProject(library, source, folder, () => {}, ["direct"]);
  return join(folder, "direct");
}

/** Runs it on one thread, and returns undefined if the library refuses the parameters. */
export function runDirect(program: string, args: (string | number)[]): DirectRun | undefined {
  const env = { ...process.env, OMP_NUM_THREADS: "1", GOMAXPROCS: "1", RAYON_NUM_THREADS: "1" };
  const { status, stdout } = spawnSync(program, args.map(String), { env, timeout: LONGEST_RUN_MS });
  const [evaluateMs, ringDegree, value] = stdout.split(" ").map(Number);
  return status === 0 ? { evaluateMs, ringDegree, value } : undefined;
}
