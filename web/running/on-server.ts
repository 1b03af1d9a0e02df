import { z } from "zod";
import { type CompileRequest, type Report, type RunEvent, runEventSchema } from "#dsl";
import { callServer } from "./api.ts";

const acceptedSchema = z.object({ id: z.string(), cancelToken: z.string() });

/** Rejects if the server refuses or loses the run, or once it is cancelled. */
export async function runOnServer(
  request: CompileRequest,
  onEvent: (event: RunEvent) => void,
  signal: AbortSignal,
): Promise<Report> {
  const base = document.baseURI;
  const submission = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(request) };
  const { id, cancelToken } = acceptedSchema.parse(await callServer(base, "runs", submission));
  const events = new EventSource(new URL(`api/runs/${id}/events`, base));
  return new Promise<Report>((resolve, reject) => {
    const cancel = (): void => {
      // If the server cannot be told, the run ends at its time limit.
      callServer(base, `runs/${id}`, { method: "DELETE", headers: { authorization: `Bearer ${cancelToken}` } }).catch(
        () => {},
      );
      reject(signal.reason);
    };
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    events.onmessage = ({ data }) => {
      const event = runEventSchema.parse(JSON.parse(data));
      event.type === "report" ? resolve(event.report) : onEvent(event);
    };
    // The browser connects again by itself, and resumes after the last event, unless the server has no such run.
    events.onerror = () => {
      if (events.readyState === EventSource.CLOSED)
        reject(new Error("The server no longer has this run. It may have been restarted."));
    };
  }).finally(() => events.close());
}
