/** `run` and `compile`. */

import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import {
  backendTitle,
  type CompileRequest,
  DEFAULT_BACKEND,
  NATIVE_LIMITS,
  PHASE_NAMES,
  type Report,
  type RunEvent,
  readTypedOptions,
} from "#dsl";
import { blankReport, compileReport, ended, type Host, messageOf, run } from "#runtime";
import { nodeHost } from "../engines/host.ts";
import { reportsAsCsv } from "./csv.ts";
import { type ListingFlags, listingOf } from "./listings.ts";
import type { ProgramFlags } from "./options.ts";
import { StatusLine } from "./status-line.ts";
import { diagnosticText, reportText } from "./text.ts";

const EXIT_STATUS: Record<Report["status"], number> = {
  ok: 0,
  wrong: 1,
  failed: 1,
  cancelled: 1,
  invalid: 2,
  unsupported: 2,
};
const UNREADABLE: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

/** Reads just past the limit, so that a huge file is refused at once. */
function readText(file: string, limit: number): Promise<string> {
  return text(createReadStream(file, { end: limit + 4 })).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`${file} cannot be read: ${UNREADABLE[error.code ?? ""] ?? error.message}.`);
  });
}

async function readRequest(file: string, flags: ProgramFlags): Promise<Omit<CompileRequest, "backend">> {
  const source = await readText(file, NATIVE_LIMITS.sourceBytes);
  const inputs = flags.inputs === undefined ? undefined : await readText(flags.inputs, NATIVE_LIMITS.inputsBytes);
  return { source, options: readTypedOptions({ ...flags, inputs }) };
}

/** Prints each backend's report as it comes, and sets the exit status. A wrong or failed run outranks a refusal. */
async function forEachBackend(
  file: string,
  flags: ProgramFlags,
  produce: (request: CompileRequest, host: Host) => Promise<{ report: Report; text: string }>,
): Promise<void> {
  const [request, host] = [await readRequest(file, flags).catch(messageOf), nodeHost(flags.runtime)];
  const [reports, said] = [[] as Report[], new Set<string>()];
  for (const backend of flags.backend ?? [DEFAULT_BACKEND]) {
    const { report, text } =
      typeof request === "string"
        ? { report: ended(blankReport(backend, host), "invalid", request), text: "" }
        : await produce({ ...request, backend }, host);
    reports.push(report);
    for (const line of flags.json ? [] : report.diagnostics.map((diagnostic) => diagnosticText(file, diagnostic))) {
      if (!said.has(line)) console.error(line);
      said.add(line);
    }
    if (flags.json) console.log(JSON.stringify(report));
    else if (!flags.csv && text) console.log(text);
  }
  if (flags.csv) console.log(reportsAsCsv(reports));
  const statuses = reports.map(({ status }) => EXIT_STATUS[status]);
  process.exitCode = statuses.includes(1) ? 1 : Math.max(...statuses);
}

function progressOf(backend: string, line: StatusLine): (event: RunEvent) => void {
  let subject = "";
  return (event) => {
    if (event.type === "phase") {
      subject = `${backendTitle(backend)}: ${PHASE_NAMES[event.phase]}`;
      line.show(subject, event.detail && `- ${event.detail}`);
    } else if (event.type === "progress") line.show(subject, `${event.done}/${event.total}`);
    else if (event.type === "report") line.clear();
  };
}

export async function runCommand(file: string, flags: ProgramFlags): Promise<void> {
  const [line, interrupt] = [new StatusLine(), new AbortController()];
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort());
  await forEachBackend(file, flags, async (request, host) => {
    const report = await run(request, host, { onEvent: progressOf(request.backend, line), signal: interrupt.signal });
    return { report, text: reportText(report, true) };
  });
  // An engine's build may still be under way.
  if (interrupt.signal.aborted) process.stdout.write("", () => process.exit());
}

export function compileCommand(file: string, flags: ProgramFlags & ListingFlags): Promise<void> {
  return forEachBackend(file, flags, async (request, host) => {
    const isListed = flags.emit !== undefined || flags.after !== undefined;
    const { report, compiled } = compileReport(request, host, isListed);
    if (!isListed) return { report, text: reportText(report, false) };
    try {
      const listing = compiled ? listingOf(compiled, flags) : "";
      return { report: Object.assign(report, { listing }), text: listing };
    } catch (error) {
      return { report: ended(report, "invalid", messageOf(error)), text: "" };
    }
  });
}
