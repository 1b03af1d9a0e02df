/** The calls of the HTTP API that the page and the command line share. */

import { type Accepted, errorSchema, type Report, type RunEvent, runEventSchema } from "#dsl";

export const POLL_MS = 1000;

/** A refusal, with the API's code for it. */
export class ServerError extends Error {
  constructor(
    readonly code: string | undefined,
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export class Unreachable extends Error {
  constructor() {
    super("The server cannot be reached.");
  }
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function bearer(token: string | undefined): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
}

export function routeUrl(base: string, route: string): URL {
  return new URL(`api/${route}`, base);
}

/** Gives the response, unless it is a refusal. */
export async function accepted(responding: Promise<Response>): Promise<Response> {
  const response = await responding.catch(() => {
    throw new Unreachable();
  });
  if (response.ok) return response;
  const refusal = errorSchema.safeParse(await response.json().catch(() => undefined)).data?.error;
  throw new ServerError(
    refusal?.code,
    refusal?.message ?? `The server answered with status ${response.status}.`,
    response.status,
  );
}

/** `base` is the page's address, which a worker does not know by itself. */
export async function callServer(base: string, route: string, init?: RequestInit): Promise<unknown> {
  return (await accepted(fetch(routeUrl(base, route), init))).json().catch(() => undefined);
}

export function postJson(
  base: string,
  route: string,
  body: unknown,
  token?: string,
  signal?: AbortSignal,
): Promise<unknown> {
  const headers = { "content-type": "application/json", ...bearer(token) };
  return callServer(base, route, { method: "POST", headers, body: JSON.stringify(body), signal: signal ?? null });
}

/** This is the part of an `EventSource` that is used. */
export interface EventStream {
  readonly readyState: number;
  readonly CLOSED: number;
  addEventListener(type: "message" | "error", listener: (event: { data?: string }) => void): void;
  close(): void;
}

export interface Following {
  onEvent(event: RunEvent): void;
  /** The connection has broken, and is being made again. */
  onSilence(): void;
  /** Aborting cancels the run. */
  signal: AbortSignal;
}

/** Resolves with nothing if the stream is given up, as it is when a proxy answers for a server that is away. */
function listen(events: EventStream, { onEvent, onSilence, signal }: Following): Promise<Report | undefined> {
  return new Promise<Report | undefined>((resolve, reject) => {
    signal.addEventListener("abort", () => resolve(undefined));
    events.addEventListener("message", ({ data = "" }) => {
      const event = runEventSchema.safeParse(JSON.parse(data)).data;
      if (!event) reject(new Error("The server is a newer playground than this one. Reload the page, or update."));
      else if (event.type === "report") resolve(event.report);
      else onEvent(event);
    });
    // Until then it connects again by itself, and resumes after the last event.
    events.addEventListener("error", () => (events.readyState === events.CLOSED ? resolve(undefined) : onSilence()));
  }).finally(() => events.close());
}

/** If the server cannot be told, the run ends at its time limit. */
export async function cancelRun(base: string, { id, cancelToken }: Accepted): Promise<void> {
  const init = { method: "DELETE", headers: bearer(cancelToken), keepalive: true };
  await callServer(base, `runs/${encodeURIComponent(id)}`, init).catch(() => {});
}

/** Follows a run from its first event, through any break in the connection. */
export async function followRun(
  base: string,
  run: Accepted,
  openStream: (url: URL) => EventStream,
  following: Following,
): Promise<Report> {
  const [route, { signal }] = [`runs/${encodeURIComponent(run.id)}`, following];
  while (!signal.aborted) {
    const report = await listen(openStream(routeUrl(base, `${route}/events`)), following);
    if (report) return report;
    if (signal.aborted) break;
    following.onSilence();
    await callServer(base, route).catch((error) => {
      if (error instanceof ServerError && error.code === "not_found") throw error;
    });
    await pause(POLL_MS);
  }
  void cancelRun(base, run);
  throw signal.reason;
}
