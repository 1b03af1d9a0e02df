import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import type { Runtime } from "#dsl";
import { directoryOf, engineSource, type Step } from "./cache.ts";
import type { CommandOptions } from "./shell.ts";
import { goToolchain, pathWith, prefixOf, toolOf } from "./toolchains.ts";

const FLAGS = ["-trimpath", "-buildvcs=false", "-ldflags=-s -w"];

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
    GOOS: runtime === "wasm" ? "js" : undefined,
    GOARCH: runtime === "wasm" ? "wasm" : undefined,
  };
  return { env, cwd: engineSource("lattigo") };
}

export function lattigoEngine(runtime: Runtime): Step {
  const wasm = runtime === "wasm";
  return {
    name: `lattigo-${runtime}`,
    activity: "Compiling Lattigo",
    settings: FLAGS,
    sources: ["lattigo"],
    needs: [goToolchain],
    async build(directory, shell) {
      const output = join(directory, wasm ? "engine.wasm" : "engine");
      await shell.run(toolOf(goToolchain, "go"), ["build", ...FLAGS, "-o", output, "."], goOptions(runtime));
      if (wasm) await copyFile(join(goRoot(), "lib", "wasm", "wasm_exec.js"), join(directory, "engine.mjs"));
    },
  };
}
