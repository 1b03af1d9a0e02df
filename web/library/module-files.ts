import { LIBRARIES, type LibraryId } from "#dsl";
import { GLUE_FILE, MODULE_FILE, Unavailable } from "#runtime";
import type { ModuleFiles } from "../workers/module-host.ts";

/**
 * These are the modules that a tarball comes with. A bundler copies a file only if its address is spelled out, so
 * server/checkout/library.js writes them into the bundle.
 */
declare const PACKED_MODULES: Partial<Record<LibraryId, ModuleFiles>>;

export function moduleFiles(library: LibraryId, folder: string | URL | undefined): ModuleFiles {
  if (folder === undefined) {
    const wayOut = "Write the modules with `fhe-playground modules DIR`, and pass that folder's address as `modules`.";
    const packed = PACKED_MODULES[library];
    if (packed) return packed;
    throw new Unavailable(`This package came without a WebAssembly module of ${LIBRARIES[library].name}. ${wayOut}`);
  }
  const base = new URL(`${`${folder}`.replace(/\/$/, "")}/${library}/`, location.href);
  return { glue: new URL(GLUE_FILE, base), module: new URL(MODULE_FILE, base) };
}
