/** `share` and `table`, and the reading of a link for `reproduce`. */

import { statSync } from "node:fs";
import {
  decodeLink,
  EXPORT_FORMATS,
  encodeLink,
  errorSchema,
  type LinkState,
  linkOfReports,
  MOST_REPORT_BYTES,
  type Report,
  readReports,
  readStoredLink,
  shortLinkIn,
  shortLinkSchema,
  withoutSecrets,
} from "#dsl";
import { messageOf } from "#runtime";
import { readText } from "./files.ts";
import { type FormatFlags, formatOf } from "./options.ts";

const SERVER_MS = 30_000;

/** A mistake in what the user gave, for which the exit status is 2. */
export class Mistake extends Error {}

export async function asMistake<Value>(read: () => Promise<Value>): Promise<Value> {
  return read().catch((error) => {
    throw new Mistake(messageOf(error));
  });
}

async function reportsIn(files: string[]): Promise<Report[]> {
  const texts = await Promise.all(files.map((file) => readText(file, MOST_REPORT_BYTES)));
  return texts.flatMap((text, i) => {
    try {
      return readReports(text);
    } catch (error) {
      throw new Error(`${files[i]}: ${messageOf(error)}`);
    }
  });
}

async function askServer(url: URL, init: RequestInit = {}): Promise<unknown> {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(SERVER_MS) }).catch(() => {
    throw new Error(`The server at ${url.origin} cannot be reached.`);
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (response.ok) return body;
  throw new Error(
    errorSchema.safeParse(body).data?.error.message ?? `The server answered with status ${response.status}.`,
  );
}

export interface ShareFlags {
  server: URL;
  short?: boolean;
  withSecrets?: boolean;
  token?: string;
}

export async function shareCommand(files: string[], { server, short, token, withSecrets }: ShareFlags): Promise<void> {
  const state = await asMistake(async () =>
    linkOfReports((await reportsIn(files)).map((report) => (withSecrets ? report : withoutSecrets(report)))),
  );
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const post = { method: "POST", headers, body: JSON.stringify(state) };
  const path = short
    ? shortLinkSchema.parse(await askServer(new URL("api/links", server), post)).url
    : `#${await asMistake(async () => encodeLink(state))}`;
  console.log(new URL(path, server).href);
}

export async function tableCommand(files: string[], flags: FormatFlags): Promise<void> {
  console.log(EXPORT_FORMATS[formatOf(flags) ?? "markdown"].write(await asMistake(() => reportsIn(files))));
}

async function openLink(link: string): Promise<LinkState | undefined> {
  const url = /^https?:/.test(link) && URL.canParse(link) ? new URL(link) : undefined;
  const fragment = link.slice(link.indexOf("#") + 1);
  const [inPath, inFragment] = [/\/s\/([\w-]+)[^/]*$/.exec(url?.pathname ?? "")?.[1], shortLinkIn(fragment)];
  if (!url || !(inFragment ?? inPath)) return decodeLink(fragment);
  return readStoredLink(
    await askServer(new URL(inFragment ? `api/links/${inFragment}` : `../api/links/${inPath}`, url)),
  );
}

/** A link, or a file that holds a link or reports: a long link can be past what a shell takes. */
export async function readLink(given: string): Promise<LinkState> {
  const isFile = given === "-" || (given.length < 256 && statSync(given, { throwIfNoEntry: false }) !== undefined);
  const text = (isFile ? await readText(given, MOST_REPORT_BYTES) : given).trim();
  if (isFile && /^[[{]/.test(text)) return linkOfReports(readReports(text));
  // A mail can break a long link into lines, and put it between angle brackets.
  const state = await openLink(text.replace(/[\s<>]/g, ""));
  if (!state) throw new Error("This is no link of the playground, nor a file that holds one or a report.");
  return state;
}
