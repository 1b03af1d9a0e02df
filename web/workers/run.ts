/** Runs the pipeline, and holds the keys between runs. Each engine has a worker of its own below this one. */

import { concludeTimed, concludeWorkload, estimateIfBeyondLimits } from "#catalogue";
import type { Options, RunEvent } from "#dsl";
import { calibrate, Keyring, messageOf, prepareKeys, run } from "#runtime";
import { whyTooBigForTab } from "../running/tab-limits.ts";
import { browserHost } from "./browser-host.ts";
import { isShown, type Job, type JobMessage, type JobResults, type Preparation } from "./messages.ts";

const keyring = new Keyring();

function startEngine(): Worker {
  return new Worker(new URL("./engine.ts", import.meta.url), { type: "module" });
}

function send(message: JobMessage): void {
  postMessage(message);
}

function onEvent(event: RunEvent): void {
  if (isShown(event)) send({ event });
}

async function carryOut(job: Job): Promise<JobResults[Job["task"]]> {
  if (job.task === "calibrate") {
    // Keys that are being made would slow the measurement.
    keyring.close();
    return calibrate(job.library, browserHost(job, startEngine));
  }
  const [{ request }, host] = [job, browserHost(job, startEngine, job.slowdown)];
  if (job.task === "measure") {
    keyring.close();
    return run(request, host, { conclude: (...ran) => concludeTimed(request.source, ...ran) });
  }
  const estimated = estimateIfBeyondLimits(request, host);
  if (estimated) return estimated;
  if (job.task === "steps" && job.makesNewKeys) keyring.close();
  if (job.task === "steps") return run(request, host, { onEvent, keyring, onStep: async (step) => send({ step }) });
  let heldBack: string | undefined;
  const report = await run(request, host, {
    onEvent,
    keyring,
    refuse({ estimate }) {
      heldBack = job.isConfirmed ? undefined : whyTooBigForTab(estimate, (request.options as Options).repeat);
      return heldBack;
    },
    conclude: (...ran) => concludeWorkload(request.source, ...ran),
  });
  return heldBack ? { heldBack } : report;
}

addEventListener("message", ({ data: job }: MessageEvent<Job | Preparation>) => {
  if (job.task === "prepare") return prepareKeys(job.request, browserHost(job, startEngine, job.slowdown), keyring);
  carryOut(job).then(
    (result) => send({ result }),
    (error) => send({ error: messageOf(error) }),
  );
});
