import type { RunEvent } from "#dsl";
import { calibrate, messageOf, run } from "#runtime";
import { browserHost } from "./browser-host.ts";
import { type Job, type JobMessage, SHOWN_PRINTS } from "./messages.ts";

function send(message: JobMessage): void {
  postMessage(message);
}

function onEvent(event: RunEvent): void {
  if (event.type === "output" ? event.index < SHOWN_PRINTS : event.type !== "report") send({ event });
}

addEventListener("message", ({ data: job }: MessageEvent<Job>) => {
  const work =
    job.task === "run"
      ? run(job.request, browserHost(job, job.slowdown), { onEvent })
      : calibrate(job.library, browserHost(job));
  work.then(
    (result) => send({ result }),
    (error) => send({ error: messageOf(error) }),
  );
});
