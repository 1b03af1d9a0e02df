/** A program runs in one of four places. A private run has its client in the tab, and its evaluator on the server. */

import type { Report } from "#dsl";
import type { Program, StoredResult } from "../storage/records.ts";

export type Place = "browser" | "server" | "gpu" | "private";

type Placed = Pick<Program, "runtime" | "isPrivate">;

/** These are the fields that put a program in each place, whichever it was in before. */
export const PLACES: Record<Place, Placed> = {
  browser: { runtime: "wasm", isPrivate: undefined },
  server: { runtime: "native", isPrivate: undefined },
  gpu: { runtime: "gpu", isPrivate: undefined },
  private: { runtime: "native", isPrivate: true },
};

/** Each follows a backend's name, as in "SEAL BFV, on the server". */
export const PLACE_WORDS: Record<Place, string> = {
  browser: "in the browser",
  server: "on the server",
  gpu: "on the server's GPU",
  private: "in a private run",
};

export function placeOf({ runtime, isPrivate }: Placed): Place {
  return isPrivate ? "private" : runtime === "wasm" ? "browser" : runtime === "gpu" ? "gpu" : "server";
}

/** The server then makes the keys, and sees every value. */
export function isOnServer(program: Placed): boolean {
  return ["server", "gpu"].includes(placeOf(program));
}

export function placeOfReport(report: Pick<Report, "runtime" | "private">): Place {
  return placeOf({ runtime: report.runtime, isPrivate: report.private });
}

export function movedTo(place: Place, program: Program): Program {
  return { ...program, ...PLACES[place] };
}

/** A document that has had a private run still has its secrets while it is tried in another place. */
export function hasSecrets(program: Program, results: StoredResult[]): boolean {
  return Boolean(program.isPrivate) || results.some(({ report }) => report.private && !report.withheld);
}
