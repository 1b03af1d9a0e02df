import type { RunEvent } from "#dsl";
import type { Job, JobMessage, JobResults } from "../workers/messages.ts";

/** Each job has a worker of its own. Ending the worker cancels the job at once, and frees its engine's memory. */
export function runInWorker<Task extends Job["task"]>(
  job: Job & { task: Task },
  onEvent: (event: RunEvent) => void,
  signal?: AbortSignal,
): Promise<JobResults[Task]> {
  const worker = new Worker(new URL("../workers/run.ts", import.meta.url), { type: "module" });
  return new Promise<JobResults[Task]>((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = ({ message }) =>
      reject(new Error(`The run's worker failed: ${message ?? "it could not be loaded"}.`));
    worker.onmessage = ({ data }: MessageEvent<JobMessage>) => {
      if ("event" in data) onEvent(data.event);
      else if ("result" in data) resolve(data.result as JobResults[Task]);
      else reject(new Error(data.error));
    };
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}
