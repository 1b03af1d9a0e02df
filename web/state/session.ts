/** A reload keeps the results, and takes up a server run where it has got to. */

import { useResults } from "./results.ts";
import { runBatch, useRun } from "./run.ts";
import { SESSION_KEY, sessionSchema } from "./session-format.ts";
import { readStored, store } from "./storage.ts";

/** The draft shares the tab's few megabytes, and matters more. */
const MOST_CHARACTERS = 1_500_000;
/** A report with more prints or noise samples would not fit, and is not worth finding that out. */
const MOST_ITEMS = 10_000;

function save(): void {
  const { batch } = useRun.getState();
  const least = { format: 1, results: [], batch: batch?.accepted && batch };
  const isSmall = useResults
    .getState()
    .results.every(({ report }) => report.outputs.length + (report.noise?.length ?? 0) < MOST_ITEMS);
  const whole = JSON.stringify({ ...least, ...(isSmall && useResults.getState()) });
  if (whole.length > MOST_CHARACTERS || !store("sessionStorage", SESSION_KEY, whole))
    store("sessionStorage", SESSION_KEY, JSON.stringify(least));
}

export function keepSession(): void {
  const { data } = sessionSchema.safeParse(readStored("sessionStorage", SESSION_KEY, JSON.parse));
  if (data) useResults.setState({ results: data.results, shown: data.shown });
  if (data?.batch) void runBatch(data.batch);
  useResults.subscribe(save);
  useRun.subscribe((now, before) => now.batch !== before.batch && save());
}
