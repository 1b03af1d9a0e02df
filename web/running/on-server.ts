import {
  type Accepted,
  acceptedSchema,
  attestedSchema,
  type CompileRequest,
  type GpuWish,
  type LinkState,
  type Report,
  readStoredLink,
  reportDigest,
  shortLinkSchema,
} from "#dsl";
import { callServer, type Following, followRun, postJson } from "#private";

function call(route: string, init?: RequestInit): Promise<unknown> {
  return callServer(document.baseURI, route, init);
}

export async function submitRun(request: CompileRequest & GpuWish, reuse: boolean, token: string): Promise<Accepted> {
  return acceptedSchema.parse(await postJson(document.baseURI, "runs", { ...request, reuse }, token));
}

export function followOnServer(run: Accepted, following: Following): Promise<Report> {
  return followRun(document.baseURI, run, (url) => new EventSource(url), following);
}

export async function isMeasuredByServer(report: Report): Promise<boolean> {
  if (!/^[\da-f]{32}$/.test(report.attestation ?? "")) return false;
  const answer = await call(`attestations/${reportDigest(report)}/${report.attestation}`).catch(() => undefined);
  return attestedSchema.safeParse(answer).data?.measuredHere ?? false;
}

export async function storeLink(state: LinkState, token: string): Promise<string> {
  return new URL(shortLinkSchema.parse(await postJson(document.baseURI, "links", state, token)).url, document.baseURI)
    .href;
}

export async function fetchLink(id: string): Promise<LinkState> {
  return readStoredLink(await call(`links/${id || "-"}`));
}
