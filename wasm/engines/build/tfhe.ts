import { createHash } from "node:crypto";
import { copyFile, rename } from "node:fs/promises";
import { join } from "node:path";
import type { Runtime } from "#dsl";
import { directoryOf, engineSource, type Step } from "./cache.ts";
import { processorFeatures } from "./processor.ts";
import type { CommandOptions, Shell } from "./shell.ts";
import { binaryen, pathWith, rustToolchain, toolOf } from "./toolchains.ts";

const NATIVE_FLAGS = "-C target-cpu=native";
const WASM_TARGET = "wasm32-unknown-unknown";
const WASM_FLAGS = "-C target-feature=+simd128";
/** Inlines the engine's `fma`, which LLVM only sees as a call once it emits code. */
const WASM_OPT_FLAGS = ["-O3", "--always-inline-max-function-size=8"];

/** Shared by every build with one toolchain, so that an edit to the engine does not recompile TFHE-rs. */
function targetDirectory(): string {
  return join(directoryOf(rustToolchain), "target");
}

export function cargoOptions(): CommandOptions {
  const env = {
    PATH: pathWith(rustToolchain),
    CARGO_TARGET_DIR: targetDirectory(),
    CARGO_TERM_COLOR: "never",
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: WASM_FLAGS,
    // On Linux the Rust package brings a linker, so the machine needs no compiler of its own.
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER: "x86_64-conda-linux-gnu-cc",
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER: "aarch64-conda-linux-gnu-cc",
    RUSTFLAGS: undefined,
  };
  return { env, cwd: engineSource("tfhe") };
}

async function cargo(shell: Shell, command: string, ...args: string[]): Promise<void> {
  await shell.run(toolOf(rustToolchain, "cargo"), [command, "--locked", ...args], cargoOptions());
}

/** Cargo takes "native" for the same on every machine, so each processor has a folder. */
async function buildNative(directory: string, shell: Shell): Promise<void> {
  const { env, cwd } = cargoOptions();
  const target = `${targetDirectory()}-${createHash("sha256").update(`${processorFeatures()}`).digest("hex").slice(0, 12)}`;
  await shell.run(toolOf(rustToolchain, "cargo"), ["build", "--locked", "--release", "--bin", "engine"], {
    cwd,
    env: { ...env, CARGO_TARGET_DIR: target, RUSTFLAGS: NATIVE_FLAGS },
  });
  await copyFile(join(target, "release", "engine"), join(directory, "engine"));
}

async function buildWasm(directory: string, shell: Shell): Promise<void> {
  await cargo(shell, "rustc", "--release", "--lib", "--crate-type", "cdylib", "--target", WASM_TARGET);
  const compiled = join(targetDirectory(), WASM_TARGET, "release", "tfhe_engine.wasm");
  await cargo(shell, "run", "--package", "bindgen", "--", compiled, directory);
  const module = join(directory, "engine.wasm");
  await rename(join(directory, "engine.js"), join(directory, "engine.mjs"));
  await rename(join(directory, "engine_bg.wasm"), module);
  await shell.run(toolOf(binaryen, "wasm-opt"), [...WASM_OPT_FLAGS, module, "-o", module]);
}

export function tfheEngine(runtime: Runtime): Step {
  const wasm = runtime === "wasm";
  return {
    name: `tfhe-${runtime}`,
    activity: "Compiling TFHE-rs",
    settings: wasm ? [WASM_FLAGS, WASM_OPT_FLAGS] : [NATIVE_FLAGS, processorFeatures()],
    sources: ["tfhe/Cargo.toml", "tfhe/Cargo.lock", "tfhe/src", "tfhe/bindgen"],
    needs: wasm ? [rustToolchain, binaryen] : [rustToolchain],
    build: wasm ? buildWasm : buildNative,
  };
}
