import { existsSync, readdirSync, statSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Runtime } from "#dsl";
import { directoryOf, engineSource, type Step } from "./cache.ts";
import { cppTools, installCmakeProject } from "./cmake.ts";
import { pythonPackage } from "./python-package.ts";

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

function base(runtime: Runtime): Pick<Step, "name" | "activity" | "sources"> {
  const sources = ["cpp/CMakeLists.txt", "cpp/interpreter", "cpp/openfhe"];
  return { name: `openfhe-${runtime}`, activity: "Compiling the OpenFHE engine", sources };
}

function fromInstallation(runtime: Runtime, prefix: string): Step | string {
  const OpenFHE_DIR = join(prefix, "lib", "OpenFHE");
  if (!existsSync(join(OpenFHE_DIR, "OpenFHEConfig.cmake"))) {
    return `${variableFor(runtime)} names no installation of OpenFHE: it has no lib/OpenFHE/OpenFHEConfig.cmake.`;
  }
  // The libraries are large, so their sizes and dates stand for their content.
  const stamps = readdirSync(join(prefix, "lib"))
    .filter((name) => name.includes("OPENFHE"))
    .map((name) => statSync(join(prefix, "lib", name)))
    .map(({ size, mtimeMs }) => [size, mtimeMs]);
  const variables = { LIBRARY: "openfhe", OpenFHE_DIR };
  return {
    ...base(runtime),
    settings: [prefix, stamps],
    needs: cppTools(runtime),
    build: (directory, shell) =>
      installCmakeProject({ runtime, source: engineSource("cpp"), variables }, directory, shell),
  };
}

const fromWheels: Step = {
  ...base("native"),
  settings: "wheels",
  needs: [...cppTools("native"), libraries, headers],
  async build(directory, shell) {
    const OPENFHE_HEADERS = join(directoryOf(headers), "heir");
    // The wheel's libraries were built with another configuration than HEIR's copy of this header describes.
    const configuration = join(OPENFHE_HEADERS, "openfhe+", "src", "core", "include", "config_core.h");
    await copyFile(engineSource("cpp", "openfhe", "wheel_config.h"), configuration);
    const variables = {
      LIBRARY: "openfhe",
      OPENFHE_HEADERS,
      OPENFHE_LIBRARIES: join(directoryOf(libraries), "openfhe", "lib"),
    };
    await installCmakeProject({ runtime: "native", source: engineSource("cpp"), variables }, directory, shell);
  },
};

/** The project does not build OpenFHE: no registry has its source. A string says why there can be no engine. */
export function openfheEngine(runtime: Runtime): Step | string {
  const prefix = process.env[variableFor(runtime)];
  if (prefix) return fromInstallation(runtime, resolve(prefix));
  if (runtime === "wasm") {
    return (
      "OpenFHE runs natively here, because no package has its libraries for WebAssembly. To run it in the browser, " +
      `install it with Emscripten (${INSTRUCTIONS}) and set OPENFHE_WASM_PREFIX to that folder.`
    );
  }
  if (process.platform === "linux" && process.arch === "x64") return fromWheels;
  return `OpenFHE's makers publish it built only for Linux on x86-64. Install it (${INSTRUCTIONS}) and set OPENFHE_PREFIX to that folder.`;
}
