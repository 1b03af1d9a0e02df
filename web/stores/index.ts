/** The page's stores, joined to the browser and to each other. A test calls their factories instead. */

import { blankReportOf, carryOut } from "../running/carry-out.ts";
import { isMeasuredByServer } from "../running/on-server.ts";
import { runnableHere } from "../state/mode.ts";
import { readStored, store } from "../state/storage.ts";
import { createAnalysis } from "./analysis.ts";
import { createDocuments } from "./documents.ts";
import { createResults } from "./results.ts";
import { createRuns } from "./runs.ts";
import { createSettings } from "./settings.ts";
import { createUi } from "./ui.ts";

export const ui = createUi();
export const settings = createSettings({ readStored, store });
export const documents = createDocuments({ readStored, store, announce: ui.announce, runnableHere });
export const analysis = createAnalysis();
export const results = createResults(isMeasuredByServer);
export const runs = createRuns({
  results,
  carryOut: (batch, following) => carryOut(batch, following, analysis.get().engines, settings.get().token),
  blankReportOf,
  runnableHere,
  demandToken: settings.demandToken,
});
