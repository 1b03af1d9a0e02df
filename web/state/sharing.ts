import { encodeLink, explain, type LinkState, optionsSchema, withResults } from "#dsl";
import { messageOf } from "#runtime";
import { ServerError } from "../running/api.ts";
import { storeLink } from "../running/on-server.ts";
import { documents, results, settings, ui } from "../stores/index.ts";
import type { Notice } from "../stores/ui.ts";
import { HAS_SERVER } from "./mode.ts";
import { currentProgram } from "./program.ts";
import { isSameTask, requestOf } from "./programs.ts";
import { reportsOf } from "./results.ts";

function stateOfPage(): LinkState {
  const program = currentProgram();
  const { data: options, error } = optionsSchema.safeParse(requestOf(program).options);
  if (error) throw new Error(`Correct the parameters first. ${explain(error).join(" ")}`);
  const shared = results.get().all.filter((each) => !each.role && (each.isPinned || isSameTask(each.program, program)));
  const backends = [...new Set([program.backend, ...shared.map(({ report }) => report.backend)])];
  return withResults(
    { source: program.source, options, backends, runtime: program.runtime, lesson: documents.get().draft.lesson },
    reportsOf(shared),
  );
}

async function offer(link: string, about: string, action?: Notice["action"], what = "Link"): Promise<void> {
  try {
    await navigator.clipboard.writeText(link);
    ui.announce(`${what} copied. ${about}`, { link, action });
  } catch {
    // A page that is not served over HTTPS or from this machine has no clipboard.
    ui.announce(`Copy this ${what.toLowerCase()}. ${about}`, { link, action });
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

async function withLink(query: string, take: (link: string, state: LinkState) => unknown): Promise<void> {
  try {
    const state = stateOfPage();
    await take(new URL(`${location.pathname}${query}#${encodeLink(state)}`, location.href).href, state);
  } catch (error) {
    ui.announce(messageOf(error));
  }
}

/** The long link goes to no server. A short one is made only when asked for. */
export function share(): Promise<void> {
  return withLink("", (link, state) => {
    const action = HAS_SERVER ? { title: "Store a short link", act: () => shorten(state) } : undefined;
    return offer(link, "It holds the program and its input values, unencrypted.", action);
  });
}

export function shareFrame(): Promise<void> {
  return withLink("?embed", (link) => {
    const frame = `<iframe src="${link}" title="FHE Playground" width="100%" height="560"></iframe>`;
    return offer(frame, "Paste it into a course page.", undefined, "Code");
  });
}

export function openInPlayground(): Promise<void> {
  return withLink("", (link) => open(link, "_blank", "noopener"));
}
