/** The server's routes. `base` is the page's address, which a worker does not know by itself. */

import {
  type Availability,
  availabilitySchema,
  backendOf,
  type EngineState,
  errorSchema,
  type LibraryId,
  type Runtime,
} from "#dsl";
import { GLUE_FILE, MODULE_FILE } from "#runtime";

export const POLL_MS = 1000;

/** A refusal, with the API's code for it. */
export class ServerError extends Error {
  constructor(
    readonly code: string | undefined,
    message: string,
  ) {
    super(message);
  }
}

export async function callServer(base: string, route: string, init?: RequestInit): Promise<unknown> {
  const response = await fetch(new URL(`api/${route}`, base), init).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (response.ok) return body;
  const refusal = errorSchema.safeParse(body).data?.error;
  throw new ServerError(refusal?.code, refusal?.message ?? `The server answered with status ${response.status}.`);
}

export async function fetchAvailability(base: string): Promise<Availability[]> {
  return availabilitySchema.array().parse(await callServer(base, "backends"));
}

export function engineState(
  availability: Availability[],
  library: LibraryId | undefined,
  runtime: Runtime,
): EngineState | undefined {
  return availability.find(({ id }) => backendOf(id)?.library === library)?.engines[runtime];
}

export function engineFiles(base: string, library: LibraryId, build: string): { glue: URL; module: URL } {
  const folder = new URL(`engines/${library}/${build}/`, base);
  return { glue: new URL(GLUE_FILE, folder), module: new URL(MODULE_FILE, folder) };
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
