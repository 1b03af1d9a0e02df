/** What the queue knows of those who carry out its runs, whether in this process or in workers. */

import type { EngineState, LibraryId, Report, RunEvent } from "#dsl";
import type { Assignment, SeatFacts } from "../running/seat.ts";

export type News = { run: string; seat: string } & (
  | { type: "started" }
  | { type: "events"; events: RunEvent[] }
  | { type: "finished"; report: Report }
  /** Its seat is gone, and the crew will give it to another. `isOrderly` if the worker said goodbye. */
  | { type: "unseated"; isOrderly: boolean }
  /** The crew no longer has it. */
  | { type: "lost" }
);

export interface CrewListener {
  news(news: News): void;
  seatsChanged(): void;
}

export interface Crew {
  /** Whether an engine that no seat has, or is building, may yet come with a new seat. */
  readonly canGrow: boolean;
  listen(listener: CrewListener): void;
  seats(): SeatFacts[];
  /** Why it cannot work at present, if so. */
  trouble(): string | undefined;
  /** The seat is one that is free and suits. A crew may use another that suits. */
  hand(assignment: Assignment, seat: string): void;
  /** After a restart: whether it may still be carrying out this run, and will say what becomes of it. */
  adopt(run: { id: string; backend: string; seat: string }): boolean;
  cancel(run: { id: string; backend: string }): void;
  /** Returns the runs that it stopped. */
  close(): Promise<string[]>;
}

const BEST_FIRST: EngineState["state"][] = ["ready", "building", "unbuilt", "failed", "unavailable"];

/** That of the seat with the best engine: a ready one, and then the fastest. */
export function bestEngine(seats: SeatFacts[], library: LibraryId): EngineState {
  const rank = ({ state }: EngineState): number => BEST_FIRST.indexOf(state);
  const pace = ({ slowdown = 1, cores = 1 }: EngineState): number => slowdown / cores;
  const engines = seats.map(({ engines, cores }) => ({ ...engines[library], cores }));
  const [best] = engines.sort((a, b) => rank(a) - rank(b) || pace(a) - pace(b));
  return best ?? { state: "unavailable", detail: "No worker is connected. A run will wait for one." };
}
