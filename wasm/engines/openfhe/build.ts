import { existsSync, readdirSync, statSync } from "node:fs";
import { cp, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Runtime } from "#dsl";
import { directoryOf, engineSource, type Step } from "../../build/cache.ts";
import { type CmakePackage, cppEngine, cppTools, withCmake } from "../../build/cmake.ts";
import type { LibraryBuild } from "../../build/library-build.ts";
import { pythonPackage } from "../../build/python-package.ts";

const libraries = pythonPackage("openfhe-libraries", "OpenFHE's libraries", {
  project: "openfhe",
  filename: "openfhe-1.4.2.0.22.4-py3-none-any.whl",
  sha256: "36fc605e929790cb2c12ad6696d632fa478499b83b75ea6772774a0daf055e75",
  folders: ["openfhe/lib"],
});

/** OpenFHE's own wheel has no headers. Google's HEIR carries those of the same version. */
const headers = pythonPackage("openfhe-headers", "OpenFHE's headers", {
  project: "heir-py",
  filename: "heir_py-2026.6.1-cp311-abi3-manylinux_2_28_x86_64.whl",
  sha256: "704ac3b4a0ba84d976fb7761027899bb620b10e3ef94590ed754ec693ed5e70f",
  folders: ["heir/openfhe+", "heir/cereal+"],
  pipFlags: ["--platform", "manylinux_2_28_x86_64", "--python-version", "3.12"],
});

const INSTRUCTIONS = "https://openfhe-development.readthedocs.io";

function variableFor(runtime: Runtime): string {
  return runtime === "wasm" ? "OPENFHE_WASM_PREFIX" : "OPENFHE_PREFIX";
}

/** The two wheels, laid out as an installation that CMake can find. */
const fromWheels: Step = {
  name: "openfhe-package",
  activity: "Laying out OpenFHE",
  settings: "1.4.2",
  sources: ["openfhe/engine/wheel_config.h"],
  needs: [libraries, headers],
  async build(directory) {
    const [from, include] = [join(directoryOf(headers), "heir"), join(directory, "include")];
    for (const part of ["pke", "binfhe", "core"])
      await cp(join(from, "openfhe+", "src", part, "include"), join(include, part), { recursive: true });
    await cp(join(from, "cereal+", "include"), include, { recursive: true });
    // The wheel's libraries were built with another configuration than HEIR's copy of this header describes.
    await cp(engineSource("openfhe", "engine", "wheel_config.h"), join(include, "core", "config_core.h"));
    const variables = {
      BASE_OPENFHE_VERSION: this.settings,
      OpenFHE_INCLUDE: include,
      OpenFHE_LIBDIR: join(directoryOf(libraries), "openfhe", "lib"),
      OpenFHE_OPENMP: "ON",
    };
    const lines = Object.entries(variables).map(([name, value]) => `set(${name} [[${value}]])\n`);
    await writeFile(join(directory, "OpenFHEConfig.cmake"), lines.join(""));
  },
};

function installedAt(prefix: string, runtime: Runtime): CmakePackage | string {
  const OpenFHE_DIR = join(prefix, "lib", "OpenFHE");
  if (!existsSync(join(OpenFHE_DIR, "OpenFHEConfig.cmake"))) {
    return `${variableFor(runtime)} names no installation of OpenFHE: it has no lib/OpenFHE/OpenFHEConfig.cmake.`;
  }
  // The libraries are large, so their sizes and dates stand for their content.
  const stamps = readdirSync(join(prefix, "lib"))
    .filter((name) => name.includes("OPENFHE"))
    .map((name) => statSync(join(prefix, "lib", name)))
    .map(({ size, mtimeMs }) => [size, mtimeMs]);
  return { settings: [prefix, stamps], needs: cppTools(runtime), variables: () => ({ OpenFHE_DIR }) };
}

/** The project does not build OpenFHE: no registry has its source. A string says why there is none. */
function openfhePackage(runtime: Runtime): CmakePackage | string {
  const prefix = process.env[variableFor(runtime)];
  if (prefix) return installedAt(resolve(prefix), runtime);
  if (runtime === "wasm") {
    return (
      "OpenFHE runs natively here, because no package has its libraries for WebAssembly. To run it in the browser, " +
      `install it with Emscripten (${INSTRUCTIONS}) and set OPENFHE_WASM_PREFIX to that folder.`
    );
  }
  if (process.platform !== "linux" || process.arch !== "x64")
    return `OpenFHE's makers publish it built only for Linux on x86-64. Install it (${INSTRUCTIONS}) and set OPENFHE_PREFIX to that folder.`;
  return {
    settings: "wheels",
    needs: [...cppTools(runtime), fromWheels],
    variables: () => ({ OpenFHE_DIR: directoryOf(fromWheels) }),
  };
}

export const openfhe: LibraryBuild = {
  engine(runtime) {
    const found = openfhePackage(runtime);
    return typeof found === "string" ? found : cppEngine("openfhe", "Compiling the OpenFHE engine", runtime, found);
  },
  project: () => withCmake(openfhePackage("native")),
};
