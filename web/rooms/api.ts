/** The calls that a room's two pages share. Both pages are beside the server's root, so its routes are relative to them. */

import { type RoomEvent, type RoomView, roomEventSchema, roomSchema } from "#dsl";
import { callServer, POLL_MS, pause, routeUrl, ServerError, Unreachable } from "#private";

export const BASE = new URL(".", document.baseURI).href;

export function routeOf(id: string, part = ""): string {
  return `rooms/${encodeURIComponent(id)}${part && `/${part}`}`;
}

export function isGone(error: unknown): boolean {
  return error instanceof ServerError && error.code === "no_such_room";
}

export async function readRoom(id: string): Promise<RoomView> {
  return roomSchema.parse(await callServer(BASE, routeOf(id)));
}

/** A proxy gives one of these, without a code, for a server that is away. */
const AWAY = [502, 503, 504];

function isPassing(error: unknown): boolean {
  if (!(error instanceof ServerError)) return error instanceof Unreachable;
  return error.code ? error.code === "unhealthy" : AWAY.includes(error.status ?? 0);
}

/** Calls again for as long as the server is away. Every call to a room can be repeated without harm. */
export async function patiently<Result>(call: () => Promise<Result>, onSilence?: () => void): Promise<Result> {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!isPassing(error)) throw error;
      onSilence?.();
      // A whole class must not come back in the same instant.
      await pause(POLL_MS * (1 + Math.random()));
    }
  }
}

export interface Listener {
  onEvent(event: RoomEvent): void;
  onSilence(): void;
  onGone(): void;
}

/**
 * Follows a room until the result is called. A browser has six connections to a server for all of its tabs, so one that
 * is hidden gives its own up. That also wakes the stream of a phone that has slept.
 */
export function followRoom(id: string, { onEvent, onSilence, onGone }: Listener): () => void {
  let events: EventSource | undefined;
  const stop = (): void => {
    events?.close();
    events = undefined;
    document.removeEventListener("visibilitychange", connect);
  };
  const end = (): void => {
    stop();
    onGone();
  };
  async function recover(broken: EventSource): Promise<void> {
    onSilence();
    // Until it is closed, it connects again by itself.
    if (broken.readyState !== broken.CLOSED) return;
    const hasEnded = await readRoom(id).then(() => false, isGone);
    if (!hasEnded) await pause(POLL_MS);
    if (events === broken) (hasEnded ? end : connect)();
  }
  function connect(): void {
    events?.close();
    const own = document.hidden ? undefined : new EventSource(routeUrl(BASE, routeOf(id, "events")));
    events = own;
    own?.addEventListener("error", () => recover(own));
    own?.addEventListener("message", ({ data }) => {
      const event = roomEventSchema.parse(JSON.parse(data));
      if (event.stage === "ended") end();
      else onEvent(event);
    });
  }
  document.addEventListener("visibilitychange", connect);
  connect();
  return stop;
}
