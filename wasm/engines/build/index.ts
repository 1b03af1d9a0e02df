import { existsSync } from "node:fs";
import { join } from "node:path";
import type { LibraryId, Runtime } from "#dsl";
import { packageRoot, type Step } from "./cache.ts";
import { lattigoEngine } from "./lattigo.ts";
import { openfheEngine } from "./openfhe.ts";
import { sealEngine } from "./seal.ts";
import { tfheEngine } from "./tfhe.ts";
import { NOT_ON_WINDOWS } from "./toolchains.ts";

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
export { goOptions } from "./lattigo.ts";
export { buildProject } from "./projects.ts";
export { pythonPackage } from "./python-package.ts";
export type { BuildProgress, CommandOptions } from "./shell.ts";
export { cargoOptions } from "./tfhe.ts";
export { condaPrefix, goToolchain, rustToolchain, toolOf } from "./toolchains.ts";

export interface EngineId {
  library: LibraryId;
  runtime: Runtime;
}

/** The page's first example comes first, and the slow Rust builds last. */
export const BUILD_ORDER: readonly EngineId[] = [
  { library: "seal", runtime: "wasm" },
  { library: "seal", runtime: "native" },
  { library: "lattigo", runtime: "wasm" },
  { library: "lattigo", runtime: "native" },
  { library: "openfhe", runtime: "native" },
  { library: "tfhe", runtime: "wasm" },
  { library: "tfhe", runtime: "native" },
  { library: "openfhe", runtime: "wasm" },
];

const RECIPES: Record<LibraryId, (runtime: Runtime) => Step | string> = {
  seal: sealEngine,
  openfhe: openfheEngine,
  lattigo: lattigoEngine,
  tfhe: tfheEngine,
};

/** Where `npm pack` puts a library's WebAssembly engine. */
export function packedFolderOf(library: LibraryId): string {
  return join(packageRoot, "dist", "engines", library);
}

/** A checkout builds its own, since its sources may have changed since it was packed. */
function chosenRecipe({ library, runtime }: EngineId): Step | string {
  const [recipe, packed] = [RECIPES[library](runtime), packedFolderOf(library)];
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
