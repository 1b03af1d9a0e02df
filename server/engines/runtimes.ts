import { backendOf, type Runtime } from "#dsl";
import { isBuilt, recipeFor } from "#engines";

export interface ChosenRuntime {
  runtime: Runtime;
  /** For the user, where it is not the native one and they did not ask for that. */
  note?: string;
}

/** Native, unless that would take a build and the package came with the WebAssembly engine. */
export function runtimeFor(backend: string, asked: Runtime | undefined): ChosenRuntime {
  const library = backendOf(backend)?.library;
  if (asked || !library) return { runtime: asked ?? "native" };
  const [native, wasm] = [recipeFor({ library, runtime: "native" }), recipeFor({ library, runtime: "wasm" })];
  if (typeof wasm === "string" || !wasm.packed || (typeof native !== "string" && isBuilt(native)))
    return { runtime: "native" };
  const why = typeof native === "string" ? native : "`fhe-playground setup` builds the native one, which is faster.";
  return { runtime: "wasm", note: `This uses the WebAssembly engine that came with the package. ${why}` };
}
