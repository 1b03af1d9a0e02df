import { decodeLink, encodeLink, explain, optionsSchema } from "#dsl";
import { messageOf } from "#runtime";
import { formOfOptions } from "./form.ts";
import { announce, dismissNotice, useNotice } from "./notice.ts";
import { currentProgram, isSameProgram, openProgram, requestOf, useDraft } from "./program.ts";
import { showClaimed, useRun } from "./run.ts";

function openFragment(): void {
  try {
    const link = decodeLink(location.hash);
    if (!link) return;
    const program = {
      source: link.source,
      backend: link.backends[0],
      runtime: link.runtime,
      form: formOfOptions(link.options),
    };
    const address = location.href;
    openProgram(program);
    history.replaceState(null, "", address);
    showClaimed(program, link.results[0]);
  } catch (error) {
    announce(messageOf(error));
  }
}

/** Opening a link runs nothing. The address holds a link only while it describes what is on the page. */
export function followLinks(): void {
  useDraft.subscribe(() => {
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    if (useNotice.getState().link) dismissNotice();
  });
  addEventListener("hashchange", openFragment);
  openFragment();
}

function linkToPage(): string {
  const [program, { report, program: ran }] = [currentProgram(), useRun.getState()];
  const { data: options, error } = optionsSchema.safeParse(requestOf(program).options);
  if (error) throw new Error(`Correct the parameters first. ${explain(error).join(" ")}`);
  const results = report && ran && isSameProgram(program, ran) ? [report] : [];
  const fragment = encodeLink({
    source: program.source,
    options,
    backends: [program.backend],
    runtime: program.runtime,
    results,
  });
  return new URL(`#${fragment}`, location.href).href;
}

export async function share(): Promise<void> {
  let link: string;
  try {
    link = linkToPage();
  } catch (error) {
    return announce(messageOf(error));
  }
  const holds = "It holds the program and its input values, unencrypted.";
  try {
    await navigator.clipboard.writeText(link);
    announce(`Link copied. ${holds}`, link);
  } catch {
    // A page that is not served over HTTPS or from this machine has no clipboard.
    announce(`Copy this link. ${holds}`, link);
  }
}
