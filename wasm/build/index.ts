import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { GPU_BACKEND, type LibraryId, type Runtime } from "#dsl";
import { lattigo } from "../engines/lattigo/build.ts";
import { openfhe } from "../engines/openfhe/build.ts";
import { seal } from "../engines/seal/build.ts";
import { tfhe } from "../engines/tfhe/build.ts";
import { ensure, packageRoot, type Step } from "./cache.ts";
import type { LibraryBuild } from "./library-build.ts";
import { type BuildProgress, Shell } from "./shell.ts";
import { NOT_ON_WINDOWS } from "./toolchains.ts";

export { goOptions } from "../engines/lattigo/build.ts";
export { cargoOptions, nativeCargoSettings } from "../engines/tfhe/build.ts";
export {
  cacheFolderOf,
  cacheRoot,
  directoryOf,
  engineSource,
  ensure,
  fingerprint,
  isBuilt,
  packageRoot,
  type Step,
} from "./cache.ts";
export { findCard } from "./card.ts";
export { pythonPackage } from "./python-package.ts";
export type { BuildProgress, CommandOptions } from "./shell.ts";
export { condaPrefix, goToolchain, rustToolchain, toolOf } from "./toolchains.ts";

export interface EngineId {
  library: LibraryId;
  runtime: Runtime;
}

/** The page's first example comes first, and the slow Rust builds last. */
const BUILDS: Record<LibraryId, LibraryBuild> = { seal, lattigo, openfhe, tfhe };

export const BUILD_ORDER: readonly EngineId[] = (Object.keys(BUILDS) as LibraryId[]).flatMap((library) =>
  (["wasm", "native"] as const).map((runtime) => ({ library, runtime })),
);

/** It is not in `BUILD_ORDER`: a command builds it on first use, and a server or a worker after the others. */
export const GPU_ENGINE: EngineId = { library: "tfhe", runtime: "gpu" };

/** Where `npm pack` puts a library's WebAssembly engine. */
export function packedFolderOf(library: LibraryId): string {
  return join(packageRoot, "dist", "engines", library);
}

/** A checkout builds its own, since its sources may have changed since it was packed. */
function chosenRecipe({ library, runtime }: EngineId): Step | string {
  if (runtime === "gpu" && library !== GPU_ENGINE.library) return `A GPU runs only ${GPU_BACKEND}.`;
  const [recipe, packed] = [BUILDS[library].engine(runtime), packedFolderOf(library)];
  const isInstalled = !existsSync(join(packageRoot, "server", "checkout"));
  if (typeof recipe === "string") return recipe;
  if (runtime === "wasm" && isInstalled && existsSync(packed)) return { ...recipe, packed };
  return process.platform === "win32" ? NOT_ON_WINDOWS : recipe;
}

const recipes = new Map<string, Step | string>();

/** How an engine is built, or why it cannot be. Its folder holds `engine`, or `engine.mjs` and `engine.wasm`. */
export function recipeFor({ library, runtime }: EngineId): Step | string {
  const key = `${library} ${runtime}`;
  const recipe = recipes.get(key) ?? chosenRecipe({ library, runtime });
  recipes.set(key, recipe);
  return recipe;
}

/** Builds an exported project. Both paths are absolute, and the programs and build.log go into the second. */
export async function buildProject(
  library: LibraryId,
  source: string,
  programs: string,
  report: (progress: BuildProgress) => void,
  names: string[] = ["client", "evaluator"],
): Promise<void> {
  if (process.platform === "win32") throw new Error(NOT_ON_WINDOWS);
  const [{ needs, build }, activity] = [BUILDS[library].project(), "Compiling the project"];
  for (const step of needs) await ensure(step, report);
  report({ activity });
  await mkdir(programs, { recursive: true });
  await build(source, programs, new Shell(join(programs, "build.log"), activity, report), names);
}
