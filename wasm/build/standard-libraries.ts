/**
 * The C and C++ standard libraries of SEAL's module, which is the one that the first start waits for. Left to itself,
 * Emscripten would spend two minutes of a processor compiling all of them for WebAssembly's exceptions.
 */

import { availableParallelism } from "node:os";
import { join } from "node:path";
import { directoryOf, type Step } from "./cache.ts";
import { cppEnvironment, cppTools } from "./cmake.ts";
import { cppToolchain, emscriptenRoot, toolOf } from "./toolchains.ts";

/** These are the parts of libc++ that the module uses. If the linker misses a symbol of `std`, add its file here. */
const LIBCXX_FILES = [
  ...["locale", "ios.instantiations", "string", "ios", "iostream", "ostream", "system_error", "error_category"],
  ...["call_once", "chrono", "condition_variable", "condition_variable_destructor", "exception", "functional", "hash"],
  ...["memory", "mutex", "mutex_destructor", "new", "new_handler", "new_helpers", "optional", "random"],
  ...["shared_mutex", "stdexcept", "thread", "typeinfo", "variant", "vector", "verbose_abort", "algorithm"],
];

/** These are Emscripten's own flags for libc++, in its tools/system_libs.py, without the debugging information. */
const LIBCXX_FLAGS = [
  ...["-std=c++23", "-Oz", "-fno-inline-functions", "-fwasm-exceptions", "-D__WASM_EXCEPTIONS__", "-w"],
  ...["-DLIBCXX_BUILDING_LIBCXXABI=1", "-D_LIBCPP_BUILDING_LIBRARY", "-D_LIBCPP_DISABLE_VISIBILITY_ANNOTATIONS"],
];

/** The conda package has these compiled already. The debugging libc is optimised too, and only adds assertions. */
const READY_MADE = ["libc-debug", "libcompiler_rt"];

export const standardLibraries: Step = {
  name: "standard-libraries-wasm",
  activity: "Compiling the C++ library",
  settings: [LIBCXX_FILES, LIBCXX_FLAGS, READY_MADE],
  needs: cppTools("wasm"),
  async build(directory, shell) {
    const options = { env: cppEnvironment(), cwd: directory };
    const sources = join(emscriptenRoot(), "system", "lib", "libcxx", "src");
    await shell.run(toolOf(cppToolchain, "embuilder"), ["build", ...READY_MADE], options);
    const waiting = [...LIBCXX_FILES];
    const compileWaiting = async (): Promise<void> => {
      for (let name = waiting.shift(); name; name = waiting.shift()) {
        const args = [...LIBCXX_FLAGS, "-I", sources, "-c", join(sources, `${name}.cpp`)];
        await shell.run(toolOf(cppToolchain, "em++"), args, options);
      }
    };
    await Promise.all(Array.from({ length: availableParallelism() }, compileWaiting));
    const objects = LIBCXX_FILES.map((name) => `${name}.o`);
    await shell.run(toolOf(cppToolchain, "emar"), ["cr", "libcxx.a", ...objects], options);
  },
};

/** The end of the linker's command. Emscripten compiles the small libraries that are named with `-l` as it links. */
export function standardLibraryFlags(): string {
  const [libc, builtins] = READY_MADE.map((name) =>
    join(emscriptenRoot(), "cache", "sysroot", "lib", "wasm32-emscripten", `${name}.a`),
  );
  const libcxx = join(directoryOf(standardLibraries), "libcxx.a");
  return `-nodefaultlibs -lstubs -lnoexit "${libc}" -lmalloc "${builtins}" "${libcxx}" -lc++abi -lunwind`;
}
