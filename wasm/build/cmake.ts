import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Runtime } from "#dsl";
import { engineSource, type Step } from "./cache.ts";
import type { ProjectBuilder } from "./library-build.ts";
import type { Shell } from "./shell.ts";
import { binaryen, cppToolchain, pathWith, prefixOf, toolOf } from "./toolchains.ts";

export function cppTools(runtime: Runtime): Step[] {
  return runtime === "wasm" ? [cppToolchain, binaryen] : [cppToolchain];
}

export function cppEnvironment(): NodeJS.ProcessEnv {
  // Flags meant for the user's own compiler would change a build without changing its fingerprint.
  const unset = {
    CFLAGS: undefined,
    CXXFLAGS: undefined,
    LDFLAGS: undefined,
    EM_CONFIG: undefined,
    EM_CACHE: undefined,
  };
  return { ...unset, PATH: pathWith(cppToolchain), EM_BINARYEN_ROOT: prefixOf(binaryen) };
}

export interface CmakeProject {
  runtime: Runtime;
  source: string;
  variables: Record<string, string>;
}

export async function buildCmakeProject(
  project: CmakeProject,
  work: string,
  target: string,
  shell: Shell,
): Promise<void> {
  const cmake = toolOf(cppToolchain, "cmake");
  const env = cppEnvironment();
  const compiler =
    project.runtime === "wasm"
      ? // Linking CMake's probes would have Emscripten build a second, debug set of its system libraries.
        { CMAKE_TRY_COMPILE_TARGET_TYPE: "STATIC_LIBRARY" }
      : { CMAKE_C_COMPILER: "clang", CMAKE_CXX_COMPILER: "clang++" };
  const variables = {
    CMAKE_BUILD_TYPE: "Release",
    CMAKE_CXX_SCAN_FOR_MODULES: "OFF",
    ...compiler,
    ...project.variables,
  };
  const definitions = Object.entries(variables).map(([name, value]) => `-D${name}=${value}`);
  const configure = ["-G", "Ninja", "-S", project.source, "-B", work, ...definitions];
  if (project.runtime === "wasm") await shell.run(toolOf(cppToolchain, "emcmake"), [cmake, ...configure], { env });
  else await shell.run(cmake, configure, { env });
  await shell.run(cmake, ["--build", work, "--target", target], { env });
}

export async function installCmakeProject(project: CmakeProject, directory: string, shell: Shell): Promise<void> {
  const work = join(directory, "work");
  const variables = { CMAKE_INSTALL_PREFIX: directory, CMAKE_INSTALL_LIBDIR: "lib", ...project.variables };
  await buildCmakeProject({ ...project, variables }, work, "install", shell);
  await rm(work, { recursive: true });
}

/** A library as CMake finds it. */
export interface CmakePackage extends Pick<Step, "settings"> {
  needs: Step[];
  variables(): Record<string, string>;
}

export function cppEngine(library: string, activity: string, runtime: Runtime, found: CmakePackage): Step {
  return {
    name: `${library}-${runtime}`,
    activity,
    settings: found.settings,
    sources: ["cpp/CMakeLists.txt", "cpp/interpreter", `${library}/engine`],
    needs: found.needs,
    build(directory, shell) {
      const variables = { LIBRARY_FOLDER: engineSource(library), ...found.variables() };
      return installCmakeProject({ runtime, source: engineSource("cpp"), variables }, directory, shell);
    },
  };
}

export function withCmake(found: CmakePackage | string): ProjectBuilder {
  if (typeof found === "string") throw new Error(found);
  return {
    needs: found.needs,
    build: (source, programs, shell) =>
      buildCmakeProject({ runtime: "native", source, variables: found.variables() }, programs, "all", shell),
  };
}
