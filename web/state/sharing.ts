import { encodeLink, explain, type LinkState, optionsSchema, withResults } from "#dsl";
import { messageOf } from "#runtime";
import { ServerError } from "../running/api.ts";
import { storeLink } from "../running/on-server.ts";
import { useAccess } from "./access.ts";
import { HAS_SERVER } from "./mode.ts";
import { announce, type Notice } from "./notice.ts";
import { currentProgram, isSameTask, requestOf, useDraft } from "./program.ts";
import { reportsOf, useResults } from "./results.ts";

function stateOfPage(): LinkState {
  const program = currentProgram();
  const { data: options, error } = optionsSchema.safeParse(requestOf(program).options);
  if (error) throw new Error(`Correct the parameters first. ${explain(error).join(" ")}`);
  const results = useResults
    .getState()
    .results.filter((each) => !each.role && (each.isPinned || isSameTask(each.program, program)));
  const backends = [...new Set([program.backend, ...results.map(({ report }) => report.backend)])];
  return withResults(
    { source: program.source, options, backends, runtime: program.runtime, lesson: useDraft.getState().lesson },
    reportsOf(results),
  );
}

async function offer(link: string, about: string, action?: Notice["action"], what = "Link"): Promise<void> {
  try {
    await navigator.clipboard.writeText(link);
    announce(`${what} copied. ${about}`, { link, action });
  } catch {
    // A page that is not served over HTTPS or from this machine has no clipboard.
    announce(`Copy this ${what.toLowerCase()}. ${about}`, { link, action });
  }
}

async function shorten(state: LinkState): Promise<void> {
  try {
    const link = await storeLink(state, useAccess.getState().token);
    await offer(link, "The server keeps the program, its input values and the results for good.");
  } catch (error) {
    if (error instanceof ServerError && error.code === "token_required")
      useAccess.setState({ demand: { message: error.message, retry: () => shorten(state) } });
    else announce(messageOf(error));
  }
}

async function withLink(query: string, take: (link: string, state: LinkState) => unknown): Promise<void> {
  try {
    const state = stateOfPage();
    await take(new URL(`${location.pathname}${query}#${encodeLink(state)}`, location.href).href, state);
  } catch (error) {
    announce(messageOf(error));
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
