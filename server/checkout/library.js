// Builds what the package's main export needs beside its bundle for Node: the browser's bundle, and the types.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string} root
 * @returns {string[]}
 */
function packedLibraries(root) {
  const folder = join(root, "dist", "engines");
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

/**
 * @param {string} root
 * @returns {Promise<void>}
 */
async function bundleForBrowsers(root) {
  const { build } = await import("esbuild");
  const address = (/** @type {string} */ path) => `new URL("../engines/${path}", import.meta.url)`;
  const modules = packedLibraries(root).map(
    (library) =>
      `${library}: { glue: ${address(`${library}/engine.mjs`)}, module: ${address(`${library}/engine.wasm`)} }`,
  );
  const common = { absWorkingDir: root, outdir: "dist/library", bundle: true, target: "es2023" };
  await build({ ...common, format: "esm", entryPoints: ["web/workers/engine.ts"] });
  const banner = { js: `const PACKED_MODULES = { ${modules.join(", ")} };` };
  await build({ ...common, format: "esm", entryPoints: ["web/library/index.ts"], banner });
}

/**
 * The declarations import `#dsl` and its like, so their folder gets a package.json that points those at declarations.
 * @param {string} root
 * @returns {void}
 */
function writeTypes(root) {
  const { imports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  rmSync(join(root, "dist", "types"), { recursive: true, force: true });
  const compiler = join(root, "node_modules", "typescript", "bin", "tsc");
  execFileSync(process.execPath, [compiler, "--project", "server/library"], { cwd: root, stdio: ["ignore", 2, 2] });
  const nested = JSON.stringify({ type: "module", imports }).replaceAll('.ts"', '.d.ts"');
  writeFileSync(join(root, "dist", "types", "package.json"), nested);
}

/**
 * @param {string} root
 * @returns {Promise<void>}
 */
export async function buildLibrary(root) {
  await bundleForBrowsers(root);
  writeTypes(root);
}
