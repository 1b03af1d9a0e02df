/** The program as a project in its library's language. */

import { useEffect } from "react";
import { LatestWorker } from "../running/latest-worker.ts";
import { analysis, ui } from "../stores/index.ts";
import type { Reply } from "../workers/questions.ts";
import { asChosen } from "./choice.ts";
import { download } from "./download.ts";
import { programTitle } from "./files.ts";
import { currentProgram } from "./program.ts";
import { requestOf } from "./programs.ts";

const [viewer, zipper] = [new LatestWorker<"code">(), new LatestWorker<"zip">()];

/** For as long as the code is on show. */
export function useExportedCode(): void {
  const program = analysis.use(({ compilation }) => compilation.program);
  useEffect(() => {
    if (!program) return;
    const show = (code: Reply["code"]): void => analysis.amend("code", { code, isBusy: false });
    analysis.amend("code", { isBusy: true });
    viewer.ask({ task: "code", request: requestOf(asChosen(program)), title: programTitle() }, show, (message) =>
      show({ diagnostics: [{ severity: "error", message }] }),
    );
    return () => void viewer.cancel();
  }, [program]);
}

export function downloadProject(): void {
  zipper.ask(
    { task: "zip", request: requestOf(asChosen(currentProgram())), title: programTitle() },
    ({ zip }) => (zip ? download(zip.name, zip.bytes) : ui.announce("The program has errors, so there is no project.")),
    ui.announce,
  );
}
