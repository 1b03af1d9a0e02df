/** From the argument and the flags of `run` or `compile` to a request for each backend. */

import { statSync } from "node:fs";
import { bestBackendOf, requestFor, type Workload, workloadOf } from "#catalogue";
import { type CompileRequest, DEFAULT_BACKEND, NATIVE_LIMITS, readTypedOptions } from "#dsl";
import { readText } from "./files.ts";
import type { ProgramFlags } from "./options.ts";

/** A file hides the workload of its name, so that a new workload breaks no script. */
function workloadNamed(name: string): Workload | undefined {
  const workload = workloadOf(name);
  return workload && !statSync(name, { throwIfNoEntry: false })?.isFile() ? workload : undefined;
}

export function backendsFor(name: string, { backend, size = "small" }: ProgramFlags): string[] {
  const workload = workloadNamed(name);
  return backend ?? [workload ? bestBackendOf(workload, size) : DEFAULT_BACKEND];
}

/** Flags override a workload's own options, and add to its constants and parameters. Rejects with a message for the user. */
export async function readRequests(name: string, flags: ProgramFlags): Promise<(backend: string) => CompileRequest> {
  const workload = workloadNamed(name);
  const wayOut = /[./]/.test(name) ? "" : " Nor is it a workload: `fhe-playground workloads` lists those.";
  const source = workload ? "" : await readText(name, NATIVE_LIMITS.sourceBytes, wayOut);
  const inputs = flags.inputs === undefined ? undefined : await readText(flags.inputs, NATIVE_LIMITS.inputsBytes);
  const typed = readTypedOptions({ ...flags, inputs });
  if (!workload) {
    if (flags.size) throw new Error("Only a workload has sizes. For a file, set its constants with --define.");
    return (backend) => ({ source, backend, options: typed });
  }
  return (backend) => {
    const request = requestFor(workload, flags.size ?? "small", backend);
    const { wordSize, modulus, params, defines, ...rest } = request.options;
    const meaning = typed.wordSize === undefined && typed.modulus === undefined && { wordSize, modulus };
    const given = Object.fromEntries(Object.entries(typed).filter(([, value]) => value !== undefined));
    const merged = {
      params: { ...params, ...(given.params as object) },
      defines: { ...defines, ...(given.defines as object) },
    };
    return { ...request, options: { ...rest, ...meaning, ...given, ...merged } };
  };
}
