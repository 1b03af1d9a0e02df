/** The page's store of studies. It is apart from the others, since the studies are loaded only when they are opened. */

import { type Results, STUDY_FORMATS } from "#studies";
import { browserMachine } from "../running/machine.ts";
import { pageBench } from "../running/study-bench.ts";
import { settings } from "../stores/index.ts";
import { createStudies } from "../stores/studies.ts";
import { chooseFile, download } from "./download.ts";
import { storedResults, storeResults } from "./study-store.ts";

export const studies = createStudies({
  benchFor: pageBench,
  machineOf: (runtime) => (runtime === "wasm" ? browserMachine() : { cpu: "the server", os: "unknown" }),
  storedResults,
  storeResults,
  demandToken: settings.demandToken,
});

export function chooseStudyFile(): void {
  chooseFile(".json", studies.load);
}

export function exportStudy(all: Results[], format: keyof typeof STUDY_FORMATS): void {
  const [{ extension, write }, [{ definition, size }]] = [STUDY_FORMATS[format], all];
  download(`${definition.id}-${size}.${extension}`, `${write(all)}\n`);
}
