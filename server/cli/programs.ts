/** `run` and `compile`. */

import { estimateIfBeyondLimits } from "#catalogue";
import { backendTitle, type CompileRequest, PHASE_NAMES, type Report, type RunEvent } from "#dsl";
import { blankReport, compileReport, ended, type Host, messageOf, run } from "#runtime";
import { nodeHost } from "../engines/host.ts";
import { concludeWithModes } from "../workloads/modes.ts";
import { reportsAsCsv } from "./csv.ts";
import { type ListingFlags, listingOf } from "./listings.ts";
import type { ProgramFlags } from "./options.ts";
import { backendsFor, readRequests } from "./requests.ts";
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

/** Prints each backend's report as it comes, and sets the exit status. A wrong or failed run outranks a refusal. */
async function forEachBackend(
  file: string,
  flags: ProgramFlags,
  produce: (request: CompileRequest, host: Host) => Promise<{ report: Report; text: string }>,
): Promise<void> {
  const [requestOf, host] = [await readRequests(file, flags).catch(messageOf), nodeHost(flags.runtime)];
  const [reports, said] = [[] as Report[], new Set<string>()];
  async function resultOf(backend: string): ReturnType<typeof produce> {
    if (typeof requestOf === "string")
      return { report: ended(blankReport(backend, host), "invalid", requestOf), text: "" };
    // Constants given one by one are run whatever they come to.
    const estimated = flags.size === "published" && estimateIfBeyondLimits(requestOf(backend), host);
    return estimated ? { report: estimated, text: reportText(estimated, false) } : produce(requestOf(backend), host);
  }
  for (const backend of backendsFor(file, flags)) {
    const { report, text } = await resultOf(backend);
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
    const report = await run(request, host, {
      onEvent: progressOf(request.backend, line),
      signal: interrupt.signal,
      conclude: (...ran) => concludeWithModes(request.source, ...ran),
    });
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
