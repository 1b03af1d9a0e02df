import type { Runtime } from "#dsl";
import type { Step } from "./cache.ts";
import type { Shell } from "./shell.ts";

/** It builds an exported project with the compilers and libraries that the engine is built with. */
export interface ProjectBuilder {
  needs: Step[];
  build(source: string, programs: string, shell: Shell, names: string[]): Promise<void>;
}

/** Each library's folder has one of these in its build.ts, with every download pinned. */
export interface LibraryBuild {
  /** Gives the step that builds its engine, or the reason why there is none. */
  engine(runtime: Runtime): Step | string;
  project(): ProjectBuilder;
}
