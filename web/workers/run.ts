/** Runs the pipeline, and holds the keys between runs. Each engine has a worker of its own below this one. */

import { concludeWorkload, estimateIfBeyondLimits } from "#catalogue";
import type { RunEvent } from "#dsl";
import { calibrate, Keyring, messageOf, prepareKeys, run } from "#runtime";
import { browserHost } from "./browser-host.ts";
import { type Job, type JobMessage, type JobResults, type Preparation, SHOWN_PRINTS } from "./messages.ts";

const keyring = new Keyring();

function startEngine(): Worker {
  return new Worker(new URL("./engine.ts", import.meta.url), { type: "module" });
}

function send(message: JobMessage): void {
  postMessage(message);
}

function onEvent(event: RunEvent): void {
  if (event.type === "output" ? event.index < SHOWN_PRINTS : event.type !== "report") send({ event });
}

async function carryOut(job: Job): Promise<JobResults[Job["task"]]> {
  if (job.task === "calibrate") {
    // Keys that are being made would slow the measurement.
    keyring.close();
    return calibrate(job.library, browserHost(job, startEngine));
  }
  const [{ request }, host] = [job, browserHost(job, startEngine, job.slowdown)];
  return (
    estimateIfBeyondLimits(request, host) ??
    run(request, host, { onEvent, keyring, conclude: (...ran) => concludeWorkload(request.source, ...ran) })
  );
}

addEventListener("message", ({ data: job }: MessageEvent<Job | Preparation>) => {
  if (job.task === "prepare") return prepareKeys(job.request, browserHost(job, startEngine, job.slowdown), keyring);
  carryOut(job).then(
    (result) => send({ result }),
    (error) => send({ error: messageOf(error) }),
  );
});
