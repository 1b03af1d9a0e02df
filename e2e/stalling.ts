/** Clients that ask for a large reply over loopback and then stop reading. For the tests and the load benchmark. */

import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import type { RunRequest } from "#dsl";

/** A report holds its request, so the padding of these inputs makes it about this many bytes. */
export function largeRequest(bytes: number, seed = 0): RunRequest {
  const source = "int main() { input EncInt a; print(a); }";
  return { source, backend: "clear", options: { seed, inputs: `{"a": 1${" ".repeat(bytes)}}` } };
}

/** Resolves once the headers have come. Nothing more is read until the caller reads it. */
export async function stalledReader(url: URL): Promise<IncomingMessage> {
  const [response] = await once(get(url, { agent: false }), "response");
  return response.on("error", () => {});
}
