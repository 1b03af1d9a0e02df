import { backendOf, LIBRARY_NAMES, type RunEvent } from "#dsl";
import { canRun, type SeatFacts } from "../running/seat.ts";
import { bestEngine } from "./crew.ts";
import type { Entry } from "./entry.ts";

type Place = Extract<RunEvent, { type: "phase" }>;

function reasonToWait({ backend }: Entry, seats: SeatFacts[]): string {
  const library = backendOf(backend)?.library;
  if (!library || seats.length === 0) return "No worker is connected yet";
  const { state, detail } = bestEngine(seats, library);
  return (state === "building" && detail) || `No worker has ${LIBRARY_NAMES[library]} yet`;
}

/** Plays the queue forward by the estimates, to give each run in `line` its place and its wait. */
export function placesOf(line: Entry[], underWay: Entry[], seats: SeatFacts[], now: number): Place[] {
  const busy = seats.map((seat) => {
    const run = underWay.find((each) => each.seat === seat.id);
    return { seat, ms: run ? Math.max(0, (run.endsAt ?? now + run.costMs) - now) : 0 };
  });
  let position = 0;
  return line.map((run): Place => {
    const [first] = busy.filter(({ seat }) => canRun(seat, run.backend)).sort((a, b) => a.ms - b.ms);
    if (!first) return { type: "phase", phase: "queued", detail: reasonToWait(run, seats) };
    const waitMs = Math.round(first.ms);
    first.ms += run.costMs;
    return { type: "phase", phase: "queued", position: ++position, waitMs };
  });
}
