/** A runner has an engine for each library, and perhaps one on a card. A run needs one of them, or none. */

import { backendOf, type GpuWish, LIBRARIES, LIBRARY_IDS, type LibraryId } from "#dsl";
import { type EngineId, GPU_ENGINE } from "#engines";

export type EngineName = LibraryId | "gpu";

export const ENGINE_NAMES: EngineName[] = [...LIBRARY_IDS, "gpu"];

/** This much of a request says which engine it needs. */
export interface Need extends GpuWish {
  backend: string;
}

export function engineNameOf({ backend, runtime }: Need): EngineName | undefined {
  const library = backendOf(backend)?.library;
  return library && runtime === "gpu" ? "gpu" : library;
}

export function engineIdOf(name: EngineName): EngineId {
  return name === "gpu" ? GPU_ENGINE : { library: name, runtime: "native" };
}

export function engineTitleOf(name: EngineName): string {
  return name === "gpu" ? "a GPU" : LIBRARIES[name].name;
}
