import { type Accepted, acceptedSchema, type Prepared, preparedSchema, type RunRequest } from "#dsl";
import type { Calling, Counterpart, Query } from "./counterpart.ts";
import {
  accepted,
  bearer,
  callServer,
  type EventStream,
  followRun,
  postJson,
  routeUrl,
  ServerError,
} from "./server-api.ts";

/** This is what differs between a page and Node. Only an XMLHttpRequest tells a page how far an upload has come. */
export interface Transport {
  upload(url: URL, headers: Record<string, string>, body: Uint8Array, calling: Calling): Promise<Response>;
  openStream(url: URL): EventStream;
}

export interface ServerAccess {
  /** This is the address of the server's page. */
  base: string;
  token?: string | undefined;
  /** A page cancels a run by ending its worker, so it must know what to tell the server. */
  onAccepted?: ((run: Accepted) => void) | undefined;
  /** The connection has broken, and is being made again. */
  onSilence?: (() => void) | undefined;
}

export async function postBytes(
  { base, token }: ServerAccess,
  transport: Pick<Transport, "upload">,
  route: string,
  body: Uint8Array,
  calling: Calling,
): Promise<unknown> {
  const headers = { "content-type": "application/octet-stream", ...bearer(token) };
  return (await accepted(transport.upload(routeUrl(base, route), headers, body, calling))).json();
}

export async function fetchBytes(base: string, route: string, signal?: AbortSignal): Promise<Uint8Array> {
  const response = await accepted(fetch(routeUrl(base, route), { signal: signal ?? null }));
  return new Uint8Array(await response.arrayBuffer());
}

export class ServerCounterpart implements Counterpart {
  constructor(
    /** It can be replaced between runs, as when a token is given. */
    public access: ServerAccess,
    private readonly transport: Transport,
  ) {}

  async prepare(request: RunRequest, { signal }: Calling): Promise<Prepared> {
    return preparedSchema.parse(await postJson(this.access.base, "programs", request, this.access.token, signal));
  }

  async hasKeys(program: string, hash: string, { signal }: Calling): Promise<boolean> {
    try {
      await callServer(this.access.base, `programs/${encodeURIComponent(program)}/keys/${hash}`, {
        signal: signal ?? null,
      });
      return true;
    } catch (error) {
      if (error instanceof ServerError && error.code === "not_found") return false;
      throw error;
    }
  }

  async sendKeys(program: string, keys: Uint8Array, calling: Calling): Promise<void> {
    await postBytes(this.access, this.transport, `programs/${encodeURIComponent(program)}/keys`, keys, calling);
  }

  async sendRequest(program: string, request: Uint8Array, calling: Calling): Promise<Query> {
    const [{ access, transport }, { signal = new AbortController().signal }] = [this, calling];
    const route = `programs/${encodeURIComponent(program)}/runs`;
    const run = acceptedSchema.parse(await postBytes(access, transport, route, request, calling));
    access.onAccepted?.(run);
    const onSilence = access.onSilence ?? ((): void => {});
    return {
      finish: (onEvent) => followRun(access.base, run, transport.openStream, { onEvent, onSilence, signal }),
      reply: () => fetchBytes(access.base, `runs/${encodeURIComponent(run.id)}/reply`, signal),
    };
  }

  close(): void {}
}
