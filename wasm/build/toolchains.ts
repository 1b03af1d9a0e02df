import { delimiter, join } from "node:path";
import { cacheRoot, directoryOf, type Step } from "./cache.ts";

const MICROMAMBA_MISSING =
  "micromamba is not on the PATH, and it is what installs the engines' compilers. It is one file and needs no root: " +
  "follow https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html " +
  "(with Homebrew: brew install micromamba), then start again.";

export const NOT_ON_WINDOWS =
  "Nothing can be built on Windows, because the builds need a Unix toolchain. Use WSL, or the WebAssembly engines that " +
  "come with a tarball from `npm pack`.";

/** Packages from conda-forge, in a prefix of their own. micromamba checks each one against its SHA-256. */
export function condaPrefix(name: string, title: string, packages: string[]): Step {
  return {
    name,
    activity: `Installing ${title}`,
    settings: packages,
    async build(directory, shell) {
      const where = ["--prefix", join(directory, "env"), "--root-prefix", join(cacheRoot(), "micromamba")];
      const from = ["--override-channels", "--channel", "conda-forge"];
      await shell.run("micromamba", ["create", "--yes", ...where, ...from, ...packages], {
        whenMissing: MICROMAMBA_MISSING,
      });
    },
  };
}

const EMSCRIPTEN_VERSION = "4.0.9";

/** Emscripten. The Clang that it brings also builds the native C++ engines. */
export const cppToolchain: Step = condaPrefix("cpp", "Emscripten and Clang", [
  `emscripten=${EMSCRIPTEN_VERSION}`,
  "clangxx=21.1.8",
  "cmake=4.4.4",
  "ninja=1.13.2",
  "pip=26.2.1",
]);

/** The Emscripten package pins Binaryen 117, which lacks options that its own -O3 passes. */
export const binaryen: Step = condaPrefix("binaryen", "Binaryen", ["binaryen=121"]);

export const rustToolchain: Step = condaPrefix("rust", "Rust", [
  "rust=1.96.0",
  "rust-std-wasm32-unknown-unknown=1.96.0",
]);

/** TFHE-rs's CUDA back end is built with these, and with the machine's own `nvcc` and C++ compiler. */
export const cudaBuildTools: Step = condaPrefix("cmake", "CMake and Make", ["cmake=4.4.4", "make=4.4.1"]);

/** They read what rustc emits, so they are of its LLVM's major version. */
export const llvmTools: Step = condaPrefix("llvm", "LLVM's tools", ["llvm-tools=22.1.2"]);

export const goToolchain: Step = condaPrefix("go", "Go", ["go-nocgo=1.26.3"]);

export function prefixOf(toolchain: Step): string {
  return join(directoryOf(toolchain), "env");
}

export function emscriptenRoot(): string {
  return join(prefixOf(cppToolchain), "lib", `emscripten-${EMSCRIPTEN_VERSION}`);
}

export function toolOf(toolchain: Step, name: string): string {
  return join(prefixOf(toolchain), "bin", name);
}

/** Only build commands get this, since a prefix can bring a Node of its own, which must not run the playground. */
export function pathWith(toolchain: Step): string {
  return [join(prefixOf(toolchain), "bin"), process.env.PATH].join(delimiter);
}
