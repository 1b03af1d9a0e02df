/** `run` and `compile`. */

import { estimateIfBeyondLimits } from "#catalogue";
import { backendTitle, type CompileRequest, formatRoughly, PHASE_NAMES, type Report, type RunEvent } from "#dsl";
import { blankReport, compileReport, ended, type Host, messageOf, run } from "#runtime";
import { nodeHost } from "../engines/host.ts";
import { concludeWithModes } from "../workloads/modes.ts";
import { type ListingFlags, listingOf } from "./listings.ts";
import type { ProgramFlags } from "./options.ts";
import { type Outcome, printAll } from "./outcomes.ts";
import { backendsFor, readRequests } from "./requests.ts";
import { StatusLine } from "./status-line.ts";
import { reportText } from "./text.ts";

const EXIT_MS = 200;

async function forEachBackend(
  file: string,
  flags: ProgramFlags,
  produce: (request: CompileRequest, host: Host) => Promise<Outcome>,
): Promise<void> {
  const [requestOf, host] = [await readRequests(file, flags).catch(messageOf), nodeHost(flags.runtime)];
  const outcomes = backendsFor(file, flags).map((backend) => async (): Promise<Outcome> => {
    if (typeof requestOf === "string")
      return { report: ended(blankReport(backend, host), "invalid", requestOf), text: "" };
    // Constants given one by one are run whatever they come to.
    const estimated = flags.size === "published" && estimateIfBeyondLimits(requestOf(backend), host);
    return estimated ? { report: estimated, text: reportText(estimated, false) } : produce(requestOf(backend), host);
  });
  await printAll(file, flags, outcomes);
}

function progressOf(backend: string, line: StatusLine): (event: RunEvent) => void {
  let subject = "";
  return (event) => {
    if (event.type === "phase") {
      subject = `${backendTitle(backend)}: ${PHASE_NAMES[event.phase]}`;
      line.show(subject, event.detail && `- ${event.detail}`);
    } else if (event.type === "progress") {
      const left = (event.remainingMs ?? 0) >= 2000 ? `, ${formatRoughly(event.remainingMs ?? 0)} left` : "";
      line.show(subject, `${event.done}/${event.total}${left}`);
    } else if (event.type === "report") line.clear();
  };
}

/** Runs with progress on standard error, until Ctrl+C. */
export function runner(): (request: CompileRequest, host: Host) => Promise<Report> {
  const [line, interrupt] = [new StatusLine(), new AbortController()];
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort());
  return async (request, host) => {
    const report = await run(request, host, {
      onEvent: progressOf(request.backend, line),
      signal: interrupt.signal,
      conclude: (...ran) => concludeWithModes(request.source, ...ran),
    });
    // An engine's build may still be under way, and would keep the command from ending.
    if (interrupt.signal.aborted) setTimeout(() => process.stdout.write("", () => process.exit(1)), EXIT_MS).unref();
    return report;
  };
}

export function runCommand(file: string, flags: ProgramFlags): Promise<void> {
  const carryOut = runner();
  return forEachBackend(file, flags, async (request, host) => {
    const report = await carryOut(request, host);
    return { report, text: reportText(report, true) };
  });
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
