/** A program can leave its backend to the compiler. The views then show the one that it last chose. */

import { AUTO_BACKEND } from "#dsl";
import type { Program } from "../storage/records.ts";
import { analysis } from "../stores/index.ts";
import { useProgram } from "./program.ts";

function withBackend(program: Program, chosen: string | undefined): Program {
  return program.backend === AUTO_BACKEND && chosen ? { ...program, backend: chosen } : program;
}

export function asChosen(program: Program): Program {
  return withBackend(program, analysis.get().compilation.summary?.backend);
}

/** This is the editor's program, with the choice in place of `auto` if there is one. */
export function useChosenProgram(): Program {
  return withBackend(
    useProgram(),
    analysis.use(({ compilation }) => compilation.summary?.backend),
  );
}
