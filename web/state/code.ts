/** The program as a project in its library's language. */

import { useEffect } from "react";
import { create } from "zustand";
import { LatestWorker } from "../running/latest-worker.ts";
import type { Reply } from "../workers/questions.ts";
import { useCompilation } from "./compilation.ts";
import { download } from "./download.ts";
import { programTitle } from "./files.ts";
import { announce } from "./notice.ts";
import { currentProgram, requestOf } from "./program.ts";

interface CodeView {
  code?: Reply["code"];
  /** The file that the user chose. Until then, and where a project has none of that name, it is the circuit's. */
  path?: string;
  isBusy: boolean;
}

export const useCode = create<CodeView>(() => ({ isBusy: true }));

const [viewer, zipper] = [new LatestWorker<"code">(), new LatestWorker<"zip">()];

/** For as long as the code is on show. */
export function useExportedCode(): void {
  const program = useCompilation((compilation) => compilation.program);
  useEffect(() => {
    if (!program) return;
    const show = (code: Reply["code"]): void => useCode.setState({ code, isBusy: false });
    useCode.setState({ isBusy: true });
    viewer.ask({ task: "code", request: requestOf(program), title: programTitle() }, show, (message) =>
      show({ diagnostics: [{ severity: "error", message }] }),
    );
    return () => void viewer.cancel();
  }, [program]);
}

export function downloadProject(): void {
  zipper.ask(
    { task: "zip", request: requestOf(currentProgram()), title: programTitle() },
    ({ zip }) => (zip ? download(zip.name, zip.bytes) : announce("The program has errors, so there is no project.")),
    announce,
  );
}
