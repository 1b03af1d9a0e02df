/** Before `npm pack`, this adds the WebAssembly engines, and takes out what earlier bundles left. */

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { LIBRARY_IDS } from "#dsl";
import { packageRoot, packedFolderOf } from "#engines";
import { buildModules, copyModule } from "../cli/modules.ts";

await buildModules();
for (const library of LIBRARY_IDS) {
  rmSync(packedFolderOf(library), { recursive: true, force: true });
  // A module of OpenFHE is someone's own build.
  if (library !== "openfhe") await copyModule(library, () => packedFolderOf(library));
}

const bundle = join(packageRoot, "dist", "server");
const current: string[] = JSON.parse(readFileSync(join(bundle, ".outputs"), "utf8"));
for (const name of readdirSync(bundle))
  if (!name.startsWith(".") && !current.includes(name)) rmSync(join(bundle, name));
