/** The WebAssembly engines, for a static site, a tarball or someone's own page to carry. */

import { cpSync } from "node:fs";
import { join } from "node:path";
import { LIBRARY_IDS, type LibraryId } from "#dsl";
import { directoryOf, fingerprint, isBuilt, recipeFor } from "#engines";
import { GLUE_FILE, MODULE_FILE } from "#runtime";
import { EngineBuilder } from "../engines/builder.ts";
import { ensureCompressed } from "../engines/compressed.ts";
import { showBuilds } from "./engines.ts";

/** Ends the process if one cannot be built. */
export async function buildModules(): Promise<EngineBuilder> {
  const builder = new EngineBuilder(({ runtime }) => runtime === "wasm");
  showBuilds(builder);
  if (!(await builder.buildAll())) process.exit(1);
  return builder;
}

/** Copies each file, and a compressed one. Returns the build's fingerprint, if the library has a module. */
export async function copyModule(
  library: LibraryId,
  folderFor: (build: string) => string,
): Promise<string | undefined> {
  const recipe = recipeFor({ library, runtime: "wasm" });
  if (typeof recipe === "string" || !isBuilt(recipe)) return undefined;
  const [from, to] = [directoryOf(recipe), folderFor(fingerprint(recipe))];
  for (const file of [GLUE_FILE, MODULE_FILE]) {
    await ensureCompressed(join(from, file));
    for (const name of [file, `${file}.gz`]) cpSync(join(from, name), join(to, name));
  }
  return fingerprint(recipe);
}

export async function modulesCommand(folder: string): Promise<void> {
  await buildModules();
  for (const library of LIBRARY_IDS)
    if (await copyModule(library, () => join(folder, library))) console.log(join(folder, library));
}
