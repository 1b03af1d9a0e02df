import { encodeLink, explain, type LinkState, optionsSchema, withResults } from "#dsl";
import { ServerError } from "#private";
import { messageOf } from "#runtime";
import { withoutSolution } from "#workloads";
import { storeLink } from "../running/on-server.ts";
import { documents, results, settings, ui } from "../stores/index.ts";
import type { Result } from "../stores/results.ts";
import type { Notice } from "../stores/ui.ts";
import { comparedIn, sweepIn } from "./history.ts";
import { lessonOf } from "./lesson.ts";
import { HAS_SERVER } from "./mode.ts";
import { isSameTask, requestOf } from "./programs.ts";
import { MOST_BROUGHT, reportsOf } from "./results.ts";

function stateOfPage(hasSolution: boolean): LinkState {
  const [{ name, program, lesson: file }, { all }] = [documents.get().current, results.get()];
  const { data: options, error } = optionsSchema.safeParse(requestOf(program).options);
  if (error) throw new Error(`Correct the parameters first. ${explain(error).join(" ")}`);
  // Earlier versions can hold values that the user has since taken out, so one goes along only if it is pinned.
  const isShared = (each: Result): boolean =>
    each.isPinned || each.origin !== "here" || isSameTask(each.program, program);
  const shared = [...comparedIn(all).filter(isShared), ...sweepIn(all, program)];
  if (shared.length > MOST_BROUGHT) throw new Error(`A link holds at most ${MOST_BROUGHT} results. Remove some.`);
  const backends = [...new Set([program.backend, ...shared.map(({ report }) => report.backend)])];
  const lesson = file && !hasSolution && lessonOf(file)?.solution ? withoutSolution(file) : file;
  return withResults(
    { name, source: program.source, options, backends, runtime: program.runtime, lesson },
    reportsOf(shared),
  );
}

async function offer(link: string, about: string, actions?: Notice["actions"], what = "Link"): Promise<void> {
  try {
    await navigator.clipboard.writeText(link);
    ui.announce(`${what} copied. ${about}`, { link, actions });
  } catch {
    // A page that is not served over HTTPS or from this machine has no clipboard.
    ui.announce(`Copy this ${what.toLowerCase()}. ${about}`, { link, actions });
  }
}

async function shorten(state: LinkState): Promise<void> {
  try {
    const link = await storeLink(state, settings.get().token);
    await offer(link, "The server keeps the program, its input values and the results for good.");
  } catch (error) {
    if (error instanceof ServerError && error.code === "token_required")
      settings.demandToken({ message: error.message, retry: () => shorten(state) });
    else ui.announce(messageOf(error));
  }
}

async function withLink(
  query: string,
  hasSolution: boolean,
  take: (link: string, state: LinkState) => unknown,
): Promise<void> {
  try {
    const state = stateOfPage(hasSolution);
    await take(new URL(`${location.pathname}${query}#${encodeLink(state)}`, location.href).href, state);
  } catch (error) {
    ui.announce(messageOf(error));
  }
}

/** A lesson goes without its solution unless the teacher chooses otherwise. This gives the words and the other choice. */
function solutionChoice(
  hasSolution: boolean,
  again: (hasSolution: boolean) => void,
): [string, NonNullable<Notice["actions"]>] {
  if (!lessonOf(documents.get().current.lesson)?.solution) return ["", []];
  const title = hasSolution ? "Leave out the solution" : "Include the solution";
  return [
    ` The lesson's solution is ${hasSolution ? "included" : "left out"}.`,
    [{ title, act: () => again(!hasSolution) }],
  ];
}

/** The long link goes to no server. A short one is made only when asked for. */
export function share(hasSolution = false): Promise<void> {
  return withLink("", hasSolution, (link, state) => {
    const [words, choices] = solutionChoice(hasSolution, share);
    const short = HAS_SERVER ? [{ title: "Store a short link", act: () => shorten(state) }] : [];
    return offer(link, `It holds the program and its input values, unencrypted.${words}`, [...choices, ...short]);
  });
}

export function shareFrame(hasSolution = false): Promise<void> {
  return withLink("?embed", hasSolution, (link) => {
    const [words, choices] = solutionChoice(hasSolution, shareFrame);
    const frame = `<iframe src="${link}" title="FHE Playground" width="100%" height="560"></iframe>`;
    return offer(frame, `Paste it into a course page.${words}`, choices, "Code");
  });
}

/** A sandboxed frame may be barred from opening a tab, and is not told so. */
export function openInPlayground(): Promise<void> {
  return withLink("", true, (link) => {
    open(link, "_blank", "noopener");
    ui.announce("If no tab has opened, copy this link.", { link });
  });
}
