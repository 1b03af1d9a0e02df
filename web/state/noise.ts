import { useMemo } from "react";
import type { Report } from "#dsl";
import type { Program } from "./draft.ts";
import { currentProgram, isSameProgram, useProgram } from "./program.ts";
import { useResults } from "./results.ts";
import { runBatch } from "./run.ts";

function probing(program: Program): Program {
  return { ...program, form: { ...program.form, probe: "true", repeat: "" } };
}

/** A run of its own, since probing takes the operations one at a time. */
export function measureNoise(): Promise<void> {
  return runBatch({ programs: [probing(currentProgram())], reuse: false, role: "noise" });
}

/** The latest run of the editor's program that measured its noise, or set out to. */
export function useProbed(): Report | undefined {
  const [program, results] = [useProgram(), useResults((state) => state.results)];
  return useMemo(() => {
    const probed = results.filter((result) => result.origin === "here" && result.program.form.probe);
    return probed.findLast((result) => isSameProgram(probing(result.program), probing(program)))?.report;
  }, [program, results]);
}
