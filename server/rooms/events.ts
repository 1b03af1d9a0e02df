import { setTimeout as sleep } from "node:timers/promises";
import type { RoomEvent } from "#dsl";
import type { FollowedEvent } from "../queue/journal.ts";
import { arrivalOf } from "./answers.ts";
import type { Room } from "./room.ts";

/** A whole class hears of each answer, so those that come close together share an event. */
const PAUSE_MS = 100;

/** Each event has the room's status and the arrivals after the last one that was `seen`, whose number is its id. */
export async function* followRoom(room: Room, seen: number, signal: AbortSignal): AsyncGenerator<FollowedEvent[]> {
  for (let last = seen; ; await sleep(PAUSE_MS, undefined, { signal })) {
    const { state, status } = room;
    const arrivals = state.answers.filter(({ number }) => number > last).map(arrivalOf);
    const event: RoomEvent = { ...status, arrivals: arrivals.sort((a, b) => a.number - b.number) };
    last = arrivals.at(-1)?.number ?? last;
    yield [{ id: last, parts: [JSON.stringify(event)] }];
    if (status.stage === "ended") return;
    if (room.state === state && room.status.stage !== "ended") await room.nextChange(signal);
  }
}
