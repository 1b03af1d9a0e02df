import Papa from "papaparse";
import type { Report } from "../schemas/report.ts";

function rowOf({
  backend,
  runtime,
  status,
  timings,
  sizes,
  counts,
  parameters,
  environment,
  outputs,
  diagnostics,
  workload,
  measuredAt,
  repeats,
  program,
  regions,
  claimed,
  swept,
}: Report): object {
  const { ringDegree, modulusBits, plainModulus, wordSize, scaleBits, securityBits } = parameters;
  const { library, cpu, os, threads, cores, playground, planHash } = environment;
  return {
    backend,
    runtime,
    status,
    ...timings,
    libraryMs: timings.libraryMs,
    ...sizes,
    ...counts,
    ...{ ringDegree, modulusBits, plainModulus, wordSize, scaleBits, securityBits },
    ...{ library, cpu, os, threads },
    nativeMs: workload?.modes?.native.ms,
    obliviousMs: workload?.modes?.oblivious.ms,
    outputs: JSON.stringify(outputs.map(({ values }) => values)),
    error: diagnostics.find(({ severity }) => severity === "error")?.message,
    ...{ cores, playground, planHash, measuredAt },
    repeatsEvaluateMs: repeats && JSON.stringify(repeats.map(({ evaluateMs }) => evaluateMs)),
    program,
    regionsMs: regions.length > 0 ? JSON.stringify(regions.map(({ ms }) => ms)) : undefined,
    ...{ claimed, swept: swept?.name, sweptValue: swept?.value },
    gpu: environment.gpu,
  };
}

/** A cell that a spreadsheet would take for a formula is escaped. Papa Parse's own pattern misses one of several lines. */
export function rowsAsCsv(rows: object[]): string {
  return Papa.unparse(rows, { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/, newline: "\n" });
}

export function reportsAsCsv(reports: Report[]): string {
  return rowsAsCsv(reports.map(rowOf));
}
