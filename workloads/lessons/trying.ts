import { type CompileRequest, compile, reportedNumber } from "#dsl";
import type { Attempt } from "./checks.ts";

/** Runs a student's program in cleartext on each of a lesson's other inputs. */
export function tryInputs({ source, options }: CompileRequest, all: string[]): Attempt["tried"] {
  const outcomes = all.map((inputs) => {
    const request = { source, backend: "clear", options: { ...(options as object), inputs, columns: undefined } };
    const { summary, compiled } = compile(request, { runtime: "wasm" });
    const cause = summary.diagnostics.find(({ severity }) => severity === "error")?.message ?? "";
    return [inputs, compiled?.expected.flat().map(reportedNumber) ?? cause] as const;
  });
  return new Map(outcomes);
}
