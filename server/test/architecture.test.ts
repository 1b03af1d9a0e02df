import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "#engines";

const read = (path) => readFileSync(join(packageRoot, path), "utf8");
const { imports: aliases } = JSON.parse(read("package.json"));

/** By folder: its place in the manual's own sentence. */
const ranks = new Map(
  /^Imports go one way: (.*)\.$/m
    .exec(read("docs/architecture.md"))[1]
    .split("→")
    .flatMap((step, rank) => step.match(/(?<=`)\w+(?=`)/g).map((folder) => [folder, rank])),
);

/** By folder of dsl: its place in the manual's table of them. */
const stages = new Map(
  [...read("docs/architecture.md").matchAll(/^\| \d+ \| `dsl\/(\w+)`/gm)].map(([, folder], rank) => [folder, rank]),
);

function stageFaultOf(file, target) {
  if (!target.startsWith("dsl/")) return false;
  if (!file.startsWith("dsl/")) return target !== "dsl/index.ts" && "goes round the façade";
  const [from, to] = [file, target].map((path) => stages.get(path.split("/")[1]));
  return file !== "dsl/index.ts" && !(to <= from) && "needs a later stage";
}

/** They run in a page too. */
const PORTABLE = /^(dsl|web|wasm(?!\/build|.*\/build\.ts$)|workloads(?!\/training))\//;

function faultOf(file, specifier) {
  if (specifier.startsWith("node:")) return PORTABLE.test(file) && "needs Node";
  if (!/^[.#]/.test(specifier) || specifier === "#package") return false;
  const target = relative(".", aliases[specifier] ?? join(dirname(file), specifier));
  const [from, to] = [file, target].map((path) => path.split("/")[0]);
  if (from !== to && !(ranks.get(to) > ranks.get(from))) return "goes the wrong way";
  return stageFaultOf(file, target) || (PORTABLE.test(file) && !PORTABLE.test(target) && "needs Node");
}

test("every import goes the way that docs/architecture.md says", () => {
  const files = [...ranks.keys()]
    .flatMap((folder) => readdirSync(join(packageRoot, folder), { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((file) => /\.(tsx?|js)$/.test(file) && !file.includes("/test/"));
  const imports = files.flatMap((file) =>
    [...read(file).matchAll(/(?:\bfrom |\bimport ?\(?|new URL\((?=".*\.ts"))"([^"]+)"/g)].map(([, specifier]) => [
      file,
      specifier,
    ]),
  );
  expect(imports.length).toBeGreaterThan(1000);
  expect(imports.filter(([file, specifier]) => faultOf(file, specifier))).toEqual([]);
});

test.each([
  ["dsl/compile/compile.ts", "#runtime", "goes the wrong way"],
  ["wasm/runtime/pool.ts", "../../workloads/index.ts", "goes the wrong way"],
  ["web/main.ts", "../server/log.ts", "goes the wrong way"],
  ["server/log.ts", "../e2e/servers.ts", "goes the wrong way"],
  ["dsl/compile/compile.ts", "node:fs", "needs Node"],
  ["web/main.ts", "#engines", "needs Node"],
  ["dsl/plan/plan.ts", "../families/index.ts", "needs a later stage"],
  ["dsl/loose.ts", "./common/units.ts", "needs a later stage"],
  ["web/main.ts", "../dsl/plan/plan.ts", "goes round the façade"],
  ["server/log.ts", "#dsl", false],
])("%s importing %s: %s", (file, specifier, fault) => {
  expect(faultOf(file, specifier)).toBe(fault);
});
