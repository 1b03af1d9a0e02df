/** The real server, its workers and a real Valkey, as processes on loopback. For the tests and the benchmarks. */

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { condaPrefix, ensure, packageRoot, toolOf } from "#engines";
import { spawn, TIME_LIMIT } from "./children.ts";

export interface Started {
  pid: number;
  /** The line of standard output that said it was ready. */
  greeting: string;
  /** The latest lines of standard error. */
  log: string[];
  /** Returns its exit status. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

const KEPT_LINES = 2000;
/** One server lasts through all the browser tests. */
const LIFE_MS = 6 * TIME_LIMIT.timeout;
const START_OR_STOP_MS = 120_000;

async function start([program, ...args]: string[], ready: RegExp, env: NodeJS.ProcessEnv): Promise<Started> {
  // A server that is given no --data-dir must not touch the user's own.
  const folder = mkdtempSync(join(tmpdir(), "fhe-playground-"));
  const child = spawn(program, args, {
    cwd: folder,
    timeout: LIFE_MS,
    env: { ...process.env, XDG_DATA_HOME: folder, ...env },
  });
  const ended = once(child, "close").finally(() => rmSync(folder, { recursive: true }));
  const log: string[] = [];
  createInterface({ input: child.stderr }).on("line", (line) => log.push(line) > KEPT_LINES && log.shift());
  const inTime = <Result>(awaited: Promise<Result>): Promise<Result> => {
    const timer = setTimeout(() => child.kill("SIGKILL"), START_OR_STOP_MS);
    return awaited.finally(() => clearTimeout(timer));
  };
  const greeted = new Promise<string>((resolve, reject) => {
    createInterface({ input: child.stdout }).on("line", (line) => ready.test(line) && resolve(line));
    ended.then(([status]) => reject(new Error(`It ended with status ${status}: ${log.join("\n")}`)), reject);
  });
  const stop = async (signal?: NodeJS.Signals): Promise<number | null> => {
    child.kill(signal);
    return (await inTime(ended))[0];
  };
  return { pid: child.pid as number, greeting: await inTime(greeted), log, stop };
}

const COMMAND = [process.execPath, join(packageRoot, "dist", "server", "main.js")];

/** `launcher` is a command that runs the server's, as in another network namespace. */
export async function startServer(
  flags: string[] = [],
  env = {},
  launcher: string[] = [],
): Promise<Started & { address: string }> {
  const server = await start([...launcher, ...COMMAND, "serve", "--port", "0", ...flags], /http:/, env);
  return { ...server, address: server.greeting.slice(server.greeting.indexOf("http:")) };
}

export function startWorker(flags: string[]): Promise<Started> {
  return start([...COMMAND, "worker", ...flags], /taking runs/, {});
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

const valkey = condaPrefix("valkey", "Valkey", ["valkey-server=9.1.0"]);

/** It keeps nothing on disk. */
export async function startValkey(port?: number): Promise<Started & { port: number; url: string }> {
  await ensure(valkey, () => {});
  const chosen = port ?? (await freePort());
  const command = [toolOf(valkey, "valkey-server"), "--bind", "127.0.0.1", "--port", `${chosen}`, "--save", ""];
  return { ...(await start(command, /Ready to accept/, {})), port: chosen, url: `redis://127.0.0.1:${chosen}` };
}
