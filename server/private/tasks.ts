/** The two tasks of a private run, as a watched process does them. */

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Parties, Report, RunEvent, RunRequest } from "#dsl";
import { answeredReport, compilePrivately, Evaluator } from "#private";
import { blankReport, ended, type Host, messageOf } from "#runtime";
import { type EvaluationOrder, type StoredProgram, storedProgramSchema } from "./stored.ts";

/** A program is compiled for these parties, into these two files. */
export interface Preparing {
  parties: Parties;
  programPath: string;
  planPath: string;
}

export async function prepareFiles(
  request: RunRequest,
  host: Host,
  { parties, programPath, planPath }: Preparing,
): Promise<Report> {
  const { report, program } = compilePrivately(request, host, parties);
  if (!program) return report;
  const { threads, params } = request.options;
  const stored: StoredProgram = { format: 1, report, options: { threads, params }, interface: program.interface };
  try {
    await Promise.all([writeFile(programPath, JSON.stringify(stored)), writeFile(planPath, program.plan)]);
    return report;
  } catch {
    return ended(report, "failed", "The server cannot write to its disk, which may be full.");
  }
}

const NO_FILES =
  "The runner cannot use this run's files. A worker needs the server's data folder, at the same path or where its --data-dir says.";

export async function evaluateFiles(
  { backend, folder, files }: EvaluationOrder,
  host: Host,
  onProgress: (event: RunEvent) => void,
): Promise<Report> {
  const read = (file: string): Promise<Buffer> => readFile(join(folder, file));
  let report: Report = { ...blankReport(backend, host), private: true };
  try {
    const stored = storedProgramSchema.parse(JSON.parse(`${await read(files.program)}`));
    report = { ...stored.report, environment: { ...stored.report.environment, ...host.machine } };
    onProgress({ type: "phase", phase: "load", detail: "with the evaluation keys" });
    const evaluator = await Evaluator.create(() => host, await read(files.plan), await read(files.keys), {
      threads: stored.options.threads,
    });
    const requests: Buffer[] = [];
    for (const file of files.requests) requests.push(await read(file));
    const answer = await evaluator.answer(requests, { onProgress }).finally(() => evaluator.close());
    // The server has made the file, and removes it if the run is cancelled. It must not come back then.
    await writeFile(join(folder, files.reply), answer.reply, { flag: "r+" });
    return answeredReport(report, answer, stored.options);
  } catch (error) {
    // The system's own message would tell a user where the folder is.
    return ended(report, "failed", (error as NodeJS.ErrnoException).syscall ? NO_FILES : messageOf(error));
  }
}
