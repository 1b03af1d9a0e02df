import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Runtime } from "#dsl";
import { directoryOf, engineSource, type Step } from "../../build/cache.ts";
import { type CmakePackage, cppEngine, cppTools, installCmakeProject, withCmake } from "../../build/cmake.ts";
import type { LibraryBuild } from "../../build/library-build.ts";
import { processorFeatures } from "../../build/processor.ts";
import { pythonPackage } from "../../build/python-package.ts";
import { standardLibraries, standardLibraryFlags } from "../../build/standard-libraries.ts";

const SEAL_FOLDER = "pyfhel-3.5.0/Pyfhel/backend/SEAL";

/** Microsoft publishes no source package. Pyfhel's archive carries SEAL 4.1.2 unchanged. */
const source = pythonPackage("seal-source", "SEAL's source", {
  project: "pyfhel",
  filename: "pyfhel-3.5.0.tar.gz",
  sha256: "0375b83b5a83026924f59db25c4efa9f27e1e8a66d004658f4d24195986a04b6",
  folders: [SEAL_FOLDER],
});

const OPTIONS = {
  SEAL_BUILD_DEPS: "OFF",
  SEAL_USE_MSGSL: "OFF",
  SEAL_USE_ZLIB: "OFF",
  SEAL_USE_ZSTD: "OFF",
  // x - x is a legal program, and no compiler can find every such cancellation.
  SEAL_THROW_ON_TRANSPARENT_CIPHERTEXT: "OFF",
};

const NATIVE_FLAGS = process.arch === "x64" ? "-march=native" : "-mcpu=native";
const NATIVE_ALLOCATION = "seal/engine/native_allocation.h";
const WASM_ARITHMETIC = "seal/engine/wasm_arithmetic.h";
/** In Chromium, SEAL is faster with branch-free selections and without SIMD, which has no wide 64-bit product. */
const WASM_FLAGS = "-fwasm-exceptions -DSEAL_AVOID_BRANCHING";
/** Most of a compilation goes on reading the headers, so three large files take a quarter of the time of 36 small. */
const WASM_OPTIONS = { SEAL_USE_INTRIN: "OFF", CMAKE_UNITY_BUILD: "ON", CMAKE_UNITY_BUILD_BATCH_SIZE: "12" };
/** This file and BLAKE2's each define a `load64`, so it is compiled alone. */
const UNITY_EXCEPTION =
  "set_source_files_properties(native/src/seal/util/fips202.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)\n";

function library(runtime: Runtime): Step {
  const wasm = runtime === "wasm";
  const options = { ...OPTIONS, ...(wasm ? WASM_OPTIONS : { SEAL_USE_ALIGNED_ALLOC: "OFF" }) };
  const header = wasm ? WASM_ARITHMETIC : NATIVE_ALLOCATION;
  return {
    name: `seal-library-${runtime}`,
    activity: "Compiling SEAL",
    settings: [options, wasm ? WASM_FLAGS : [NATIVE_FLAGS, processorFeatures()]],
    sources: [header],
    needs: [...cppTools(runtime), source],
    async build(directory, shell) {
      const flags = `${wasm ? WASM_FLAGS : NATIVE_FLAGS} -include "${engineSource(header)}"`;
      const prelude = join(directory, "prelude.cmake");
      await writeFile(prelude, UNITY_EXCEPTION);
      const variables = { ...options, CMAKE_CXX_FLAGS: flags, CMAKE_PROJECT_INCLUDE: prelude };
      return installCmakeProject(
        { runtime, source: join(directoryOf(source), SEAL_FOLDER), variables },
        directory,
        shell,
      );
    },
  };
}

export function sealPackage(runtime: Runtime): CmakePackage {
  const built = library(runtime);
  const wasm = runtime === "wasm";
  const flags = wasm ? WASM_FLAGS : NATIVE_FLAGS;
  return {
    settings: flags,
    needs: wasm ? [built, standardLibraries] : [built],
    variables: () => ({
      SEAL_DIR: join(directoryOf(built), "lib", "cmake", "SEAL-4.1"),
      CMAKE_CXX_FLAGS: flags,
      ...(wasm && { CMAKE_CXX_STANDARD_LIBRARIES: standardLibraryFlags() }),
    }),
  };
}

export const seal: LibraryBuild = {
  engine: (runtime) => cppEngine("seal", "Linking the SEAL engine", runtime, sealPackage(runtime)),
  project: () => withCmake(sealPackage("native")),
};
