import {
  type Accepted,
  acceptedSchema,
  attestedSchema,
  type CompileRequest,
  type LinkState,
  type Report,
  type RunEvent,
  readStoredLink,
  reportDigest,
  runEventSchema,
  shortLinkSchema,
} from "#dsl";
import { callServer, POLL_MS, pause, ServerError } from "./api.ts";

function call(route: string, init?: RequestInit): Promise<unknown> {
  return callServer(document.baseURI, route, init);
}

function post(route: string, body: unknown, token: string): Promise<unknown> {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  return call(route, { method: "POST", headers, body: JSON.stringify(body) });
}

export async function submitRun(request: CompileRequest, reuse: boolean, token: string): Promise<Accepted> {
  return acceptedSchema.parse(await post("runs", { ...request, reuse }, token));
}

/** Resolves with nothing if the browser gives up on the stream, as it does when a proxy answers for a server that is away. */
function listen(
  id: string,
  onEvent: (event: RunEvent) => void,
  onSilence: () => void,
  signal: AbortSignal,
): Promise<Report | undefined> {
  const events = new EventSource(new URL(`api/runs/${encodeURIComponent(id)}/events`, document.baseURI));
  return new Promise<Report | undefined>((resolve, reject) => {
    signal.addEventListener("abort", () => resolve(undefined));
    events.onmessage = ({ data }) => {
      const event = runEventSchema.safeParse(JSON.parse(data)).data;
      if (!event) reject(new Error("The server has been updated since this page was loaded. Reload it."));
      else if (event.type === "report") resolve(event.report);
      else onEvent(event);
    };
    // Until then it connects again by itself, and resumes after the last event.
    events.onerror = () => (events.readyState === EventSource.CLOSED ? resolve(undefined) : onSilence());
  }).finally(() => events.close());
}

/** From the run's first event, through any break in the connection. Aborting cancels the run. */
export async function followRun(
  { id, cancelToken }: Accepted,
  onEvent: (event: RunEvent) => void,
  onSilence: () => void,
  signal: AbortSignal,
): Promise<Report> {
  const route = `runs/${encodeURIComponent(id)}`;
  while (!signal.aborted) {
    const report = await listen(id, onEvent, onSilence, signal);
    if (report) return report;
    if (signal.aborted) break;
    onSilence();
    await call(route).catch((error) => {
      if (error instanceof ServerError && error.code === "not_found") throw error;
    });
    await pause(POLL_MS);
  }
  // If the server cannot be told, the run ends at its time limit.
  call(route, { method: "DELETE", headers: { authorization: `Bearer ${cancelToken}` } }).catch(() => {});
  throw signal.reason;
}

export async function isMeasuredByServer(report: Report): Promise<boolean> {
  if (!/^[\da-f]{32}$/.test(report.attestation ?? "")) return false;
  const answer = await call(`attestations/${reportDigest(report)}/${report.attestation}`).catch(() => undefined);
  return attestedSchema.safeParse(answer).data?.measuredHere ?? false;
}

export async function storeLink(state: LinkState, token: string): Promise<string> {
  return new URL(shortLinkSchema.parse(await post("links", state, token)).url, document.baseURI).href;
}

export async function fetchLink(id: string): Promise<LinkState> {
  return readStoredLink(await call(`links/${id || "-"}`));
}
