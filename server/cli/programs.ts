/** `run` and `compile`. */

import { estimateIfBeyondLimits } from "#catalogue";
import {
  backendTitle,
  type CompileRequest,
  formatRoughly,
  PHASE_NAMES,
  type Report,
  type RunEvent,
  regionTable,
  tableAsText,
} from "#dsl";
import { blankReport, compileReport, ended, type Host, messageOf, run } from "#runtime";
import { nodeHost } from "../engines/host.ts";
import { runtimeFor } from "../engines/runtimes.ts";
import { concludeWithModes } from "../workloads/modes.ts";
import { type ListingFlags, listingOf } from "./listings.ts";
import { formatOf, type ProgramFlags } from "./options.ts";
import { type Outcome, type Pending, printAll } from "./outcomes.ts";
import { type Asked, askedOf, programsNamed } from "./requests.ts";
import { StatusLine } from "./status-line.ts";
import { withBits } from "./t2-flags.ts";
import { printable, reportText } from "./text.ts";

const EXIT_MS = 1000;

type Producer = (request: CompileRequest, host: Host) => Promise<Outcome>;

/** Prints what `--debug` asks for. */
function showPasses(request: CompileRequest, host: Host): void {
  const { compiled } = compileReport(request, host, true);
  if (compiled) console.error(`${backendTitle(request.backend)}\n${listingOf(compiled, { emit: "passes" })}\n`);
}

async function outcomeOf(asked: Asked, flags: ProgramFlags, host: Host, produce: Producer): Promise<Outcome> {
  if ("refusal" in asked)
    return { report: ended(blankReport(asked.backend, host), "invalid", asked.refusal), text: "" };
  // Constants given one by one are run whatever they come to.
  const estimated = flags.size === "published" && estimateIfBeyondLimits(asked, host);
  if (estimated) return { report: estimated, text: reportText(estimated, false) };
  if (flags.debug) showPasses(asked, host);
  return produce(asked, host);
}

/** Gives one outcome for each backend. */
export async function outcomesOf(file: string, flags: ProgramFlags, produce: Producer): Promise<Pending[]> {
  return (await askedOf(file, flags)).map((asked) => async () => {
    const { runtime, note } = runtimeFor(asked.backend, flags.runtime);
    const { report, text } = await outcomeOf(asked, flags, nodeHost(runtime), produce);
    if (note && report.status !== "invalid") report.diagnostics.push({ severity: "note", message: note });
    return { file, report, text };
  });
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

/** Aborts on Ctrl+C. */
export function interruption(): AbortSignal {
  const interrupt = new AbortController();
  const stop = (): void => {
    interrupt.abort();
    // An engine's build may still be under way, and would keep the command from ending.
    setTimeout(() => process.stdout.write("", () => process.exit(1)), EXIT_MS).unref();
  };
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, stop);
  return interrupt.signal;
}

/** Runs with progress on standard error, until Ctrl+C. */
export function reporter(printsBits = false): (request: CompileRequest, host: Host) => Promise<Report> {
  const [line, signal] = [new StatusLine(), interruption()];
  return (request, host) =>
    run(request, host, {
      onEvent: progressOf(request.backend, line),
      signal,
      conclude: (ran, compiled) =>
        concludeWithModes(request.source, printsBits ? withBits(ran, compiled) : ran, compiled),
    });
}

export async function runCommand(names: string[], flags: ProgramFlags): Promise<void> {
  const [{ programs, isBatch }, carryOut] = [programsNamed(names), reporter(flags.printbin)];
  const pending: Pending[] = [];
  for (const program of programs) {
    const own = await outcomesOf(program, flags, async (request, host) => {
      const report = await carryOut(request, host);
      return { report, text: `${isBatch ? `${printable(program)}, ` : ""}${reportText(report, true)}` };
    });
    const labelled =
      (outcome: Pending): Pending =>
      async () => {
        const made = await outcome();
        return { ...made, report: { ...made.report, program } };
      };
    pending.push(...(isBatch ? own.map(labelled) : own));
  }
  const reports = await printAll(flags, pending);
  if (isBatch && !formatOf(flags)) console.log(`\n${tableAsText(regionTable(reports))}`);
}

export async function compileCommand(file: string, flags: ProgramFlags & ListingFlags): Promise<void> {
  const pending = await outcomesOf(file, flags, async (request, host) => {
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
  await printAll(flags, pending);
}
