/** A reload keeps the results, and takes up a server run where it has got to. */

import { useResults } from "./results.ts";
import { runBatch, useRun } from "./run.ts";
import { SESSION_KEY, sessionSchema } from "./session-format.ts";
import { readStored, store } from "./storage.ts";

/** The draft shares the tab's few megabytes, and matters more. */
const MOST_CHARACTERS = 1_500_000;

function save(): void {
  const { batch } = useRun.getState();
  const least = { format: 1, results: [], batch: batch?.accepted && batch };
  const whole = JSON.stringify({ ...least, ...useResults.getState() });
  if (whole.length > MOST_CHARACTERS || !store("sessionStorage", SESSION_KEY, whole))
    store("sessionStorage", SESSION_KEY, JSON.stringify(least));
}

export function keepSession(): void {
  const { data } = sessionSchema.safeParse(JSON.parse(readStored("sessionStorage", SESSION_KEY) ?? "null"));
  if (data) useResults.setState({ results: data.results, shown: data.shown });
  if (data?.batch) void runBatch(data.batch);
  useResults.subscribe(save);
  useRun.subscribe((now, before) => now.batch !== before.batch && save());
}
