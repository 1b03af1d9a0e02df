import {
  type CompileRequest,
  compile,
  type Diagnostic,
  type Interface,
  interfaceOf,
  type Summary,
  writePlan,
} from "#dsl";
import type { Host } from "#runtime";

/** The interface is for the client, and the plan for the evaluator. Neither depends on a secret's value. */
export interface Program extends Pick<Summary, "diagnostics" | "counts" | "parameters" | "estimate"> {
  interface: Interface;
  plan: Uint8Array;
}

export class CompileError extends Error {
  override readonly name = "CompileError";

  constructor(
    /** An `invalid` program compiles on no backend, and an `unsupported` one may on another. */
    readonly status: "invalid" | "unsupported",
    readonly diagnostics: Diagnostic[],
  ) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    super(errors.map(({ line, column, message }) => (line ? `${line}:${column}: ${message}` : message)).join("\n"));
  }
}

export function compileProgram(request: CompileRequest, { runtime, limits, cores }: Host): Program {
  const { summary, compiled } = compile(request, { runtime, limits, cores, isPrivate: true });
  const { status, diagnostics, counts, parameters, estimate } = summary;
  if (status !== "ok") throw new CompileError(status, diagnostics);
  if (!compiled?.plan || !compiled.secrets) {
    const message = "The cleartext run has no client and no evaluator. Choose an encrypted backend.";
    throw new CompileError("unsupported", [{ severity: "error", message }]);
  }
  const itsInterface = interfaceOf(compiled, compiled.plan, compiled.secrets);
  const plan = writePlan(compiled.plan, itsInterface, compiled.options.opt !== 0);
  return { interface: itsInterface, plan, diagnostics, counts, parameters, estimate };
}
