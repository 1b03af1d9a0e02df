/** Each study's latest results at each size stay in the browser, so that one that was interrupted can carry on. */

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { type Results, resultsSchema, STUDIES, type Study, type StudySize } from "#studies";
import { readStored, store } from "./storage.ts";

function keyOf(study: Study, size: StudySize): string {
  return `fhe-playground.${STUDIES.includes(study) ? "study" : "own-study"}.${study.id}.${size}`;
}

/** Compressed, since the drafts need the room. */
export function storeResults(study: Study, results: Results): void {
  store(
    "localStorage",
    keyOf(study, results.size),
    btoa(strFromU8(deflateSync(strToU8(JSON.stringify(results))), true)),
  );
}

export function readResults(text: string): Results {
  return resultsSchema.parse(JSON.parse(strFromU8(inflateSync(strToU8(atob(text), true)))));
}

/** Results carry their own definition, so a built-in study's outlast a change to it. A file's must match the file. */
export function storedResults(study: Study, size: StudySize): Results | undefined {
  const results = readStored("localStorage", keyOf(study, size), readResults);
  return STUDIES.includes(study) || JSON.stringify(results?.definition) === JSON.stringify(study) ? results : undefined;
}
