/**
 * Child processes for the tests, each with a time limit. A runner's own limit can neither interrupt a synchronous call
 * nor end a child, so Biome lets no test import node:child_process.
 */

import * as processes from "node:child_process";

/** This is only a bound on a hang. A hung child may ignore a polite signal. */
export const TIME_LIMIT = { timeout: 600_000, killSignal: "SIGKILL" } as const;

export function spawn(
  program: string,
  args: string[],
  options: processes.SpawnOptionsWithoutStdio = {},
): processes.ChildProcessWithoutNullStreams {
  return processes.spawn(program, args, { ...TIME_LIMIT, ...options });
}

/** Its output is text. Throws if the child passes its limit. */
export function spawnSync(
  program: string,
  args: string[],
  options: processes.SpawnSyncOptions = {},
): processes.SpawnSyncReturns<string> {
  const done = processes.spawnSync(program, args, { ...TIME_LIMIT, ...options, encoding: "utf8" });
  if ((done.error as NodeJS.ErrnoException | undefined)?.code === "ETIMEDOUT")
    throw new Error(`${[program, ...args].join(" ")} was killed at its time limit. It had said: ${done.stderr}`);
  return done;
}

/** Throws unless the child succeeds. */
export function execFileSync(program: string, args: string[]): string {
  return processes.execFileSync(program, args, { ...TIME_LIMIT, encoding: "utf8" });
}
