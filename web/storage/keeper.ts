/** The page works whether or not the browser will store anything, and says so when it will not. */

import { Archive, type UseArchive } from "./archive.ts";

export interface Keeper {
  /** Until this has ended, nothing is stored. */
  start(): Promise<void>;
  withArchive: UseArchive;
}

const WAY_OUT = "so your work will be lost when this tab closes. File → Save the program keeps its text.";

export function createKeeper(announce: (message: string) => void): Keeper {
  let [archive, hasWarned]: [Archive | undefined, boolean] = [undefined, false];

  function warn(error: unknown): undefined {
    const causes: Record<string, string> = {
      QuotaExceededError: "This browser has no room left",
      VersionError: "A newer playground has taken over this browser's documents",
    };
    if (!hasWarned) announce(`${causes[(error as Error)?.name] ?? "This browser will not store anything"}, ${WAY_OUT}`);
    hasWarned = true;
  }

  return {
    async start() {
      archive = await Archive.open().catch(warn);
    },
    withArchive: async (task) => archive && task(archive).catch(warn),
  };
}
