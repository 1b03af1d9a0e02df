/** Builds an exported project with the compilers and libraries that the engines are built with. */

import { existsSync } from "node:fs";
import { cp, mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { LibraryId } from "#dsl";
import { engineSource, ensure, type Step, whileLocked } from "./cache.ts";
import { buildCmakeProject, type CmakePackage } from "./cmake.ts";
import { goOptions } from "./lattigo.ts";
import { openfhePackage } from "./openfhe.ts";
import { sealPackage } from "./seal.ts";
import { type BuildProgress, Shell } from "./shell.ts";
import { cargoOptions, nativeCargoSettings } from "./tfhe.ts";
import { goToolchain, NOT_ON_WINDOWS, rustToolchain, toolOf } from "./toolchains.ts";

interface Builder {
  needs: Step[];
  build(source: string, programs: string, shell: Shell, names: string[]): Promise<void>;
}

function withCmake(found: CmakePackage | string): Builder {
  if (typeof found === "string") throw new Error(found);
  return {
    needs: found.needs,
    build: (source, programs, shell) =>
      buildCmakeProject({ runtime: "native", source, variables: found.variables() }, programs, "all", shell),
  };
}

const withGo: Builder = {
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

/** With the engine's lock file and folder, Cargo finds TFHE-rs compiled already. */
const withCargo: Builder = {
  needs: [rustToolchain],
  async build(cwd, programs, shell, names) {
    const [settings, lockFile] = [nativeCargoSettings(), join(cwd, "Cargo.lock")];
    if (!existsSync(lockFile)) await cp(engineSource("tfhe", "Cargo.lock"), lockFile);
    await whileLocked(settings.CARGO_TARGET_DIR, async () => {
      const env = { ...cargoOptions().env, ...settings };
      await shell.run(toolOf(rustToolchain, "cargo"), ["build", "--release"], { cwd, env });
      for (const name of names) await cp(join(settings.CARGO_TARGET_DIR, "release", name), join(programs, name));
    });
  },
};

const BUILDERS: Record<LibraryId, () => Builder> = {
  seal: () => withCmake(sealPackage("native")),
  openfhe: () => withCmake(openfhePackage("native")),
  lattigo: () => withGo,
  tfhe: () => withCargo,
};

/** Both paths are absolute. The programs and build.log go into the second. */
export async function buildProject(
  library: LibraryId,
  source: string,
  programs: string,
  report: (progress: BuildProgress) => void,
  names: string[] = ["client", "evaluator"],
): Promise<void> {
  if (process.platform === "win32") throw new Error(NOT_ON_WINDOWS);
  const [{ needs, build }, activity] = [BUILDERS[library](), "Compiling the project"];
  for (const step of needs) await ensure(step, report);
  report({ activity });
  await mkdir(programs, { recursive: true });
  await build(source, programs, new Shell(join(programs, "build.log"), activity, report), names);
}
