import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import type { Runtime } from "#dsl";
import { directoryOf, engineSource, type Step } from "../../build/cache.ts";
import type { LibraryBuild, ProjectBuilder } from "../../build/library-build.ts";
import { processorFeatures } from "../../build/processor.ts";
import type { CommandOptions } from "../../build/shell.ts";
import { goToolchain, pathWith, prefixOf, toolOf } from "../../build/toolchains.ts";

const FLAGS = ["-trimpath", "-buildvcs=false", "-ldflags=-s -w"];

/** Go names levels of x86-64, and not processors. */
function amd64Level(): string {
  const features = processorFeatures();
  return ["avx2", "bmi2", "fma", "movbe"].every((feature) => features.includes(feature)) ? "v3" : "v1";
}

function goRoot(): string {
  return join(prefixOf(goToolchain), "go");
}

/** go.sum pins every module by its hash. */
export function goOptions(runtime: Runtime): CommandOptions {
  const env = {
    PATH: pathWith(goToolchain),
    GOROOT: goRoot(),
    GOCACHE: join(directoryOf(goToolchain), "objects"),
    GOTOOLCHAIN: "local",
    GOWORK: "off",
    CGO_ENABLED: "0",
    GOAMD64: amd64Level(),
    GOOS: runtime === "wasm" ? "js" : undefined,
    GOARCH: runtime === "wasm" ? "wasm" : undefined,
  };
  return { env, cwd: engineSource("lattigo", "engine") };
}

function engine(runtime: Runtime): Step {
  const wasm = runtime === "wasm";
  return {
    name: `lattigo-${runtime}`,
    activity: "Compiling Lattigo",
    settings: [FLAGS, !wasm && amd64Level()],
    sources: ["lattigo/engine"],
    needs: [goToolchain],
    async build(directory, shell) {
      const output = join(directory, wasm ? "engine.wasm" : "engine");
      await shell.run(toolOf(goToolchain, "go"), ["build", ...FLAGS, "-o", output, "."], goOptions(runtime));
      if (wasm) await copyFile(join(goRoot(), "lib", "wasm", "wasm_exec.js"), join(directory, "engine.mjs"));
    },
  };
}

const withGo: ProjectBuilder = {
  needs: [goToolchain],
  build: (cwd, programs, shell, names) =>
    shell.run(
      toolOf(goToolchain, "go"),
      ["build", "-buildvcs=false", "-o", programs, ...names.map((name) => `./${name}`)],
      {
        ...goOptions("native"),
        cwd,
      },
    ),
};

export const lattigo: LibraryBuild = { engine, project: () => withGo };
