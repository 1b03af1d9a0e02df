/** A reload keeps the results, and takes up a server run where it has got to. */

import { results, runs } from "../stores/index.ts";
import { SESSION_KEY, sessionSchema } from "./session-format.ts";
import { readStored, store } from "./storage.ts";

/** The draft shares the tab's few megabytes, and matters more. */
const MOST_CHARACTERS = 1_500_000;
/** A report with more prints or noise samples would not fit, and is not worth finding that out. */
const MOST_ITEMS = 10_000;

function save(): void {
  const { batch } = runs.get();
  const least = { format: 1, results: [], batch: batch?.accepted && batch };
  const { all, shown } = results.get();
  const isSmall = all.every(({ report }) => report.outputs.length + (report.noise?.length ?? 0) < MOST_ITEMS);
  const whole = JSON.stringify({ ...least, ...(isSmall && { results: all, shown }) });
  if (whole.length > MOST_CHARACTERS || !store("sessionStorage", SESSION_KEY, whole))
    store("sessionStorage", SESSION_KEY, JSON.stringify(least));
}

export function keepSession(): void {
  const { data } = sessionSchema.safeParse(readStored("sessionStorage", SESSION_KEY, JSON.parse));
  if (data) results.restore(data.results, data.shown);
  if (data?.batch) void runs.start(data.batch);
  results.watch((state) => state, save);
  runs.watch(({ batch }) => batch, save);
}
