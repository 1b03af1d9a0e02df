import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { lock } from "proper-lockfile";
import { type BuildProgress, Shell } from "./shell.ts";

export const packageRoot: string = dirname(createRequire(import.meta.url).resolve("#package"));

export function engineSource(...path: string[]): string {
  return join(packageRoot, "wasm", "engines", ...path);
}

export function cacheRoot(): string {
  const { FHE_PLAYGROUND_CACHE, XDG_CACHE_HOME } = process.env;
  return FHE_PLAYGROUND_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "fhe-playground");
}

/** Something that is built once, into a cache folder named after everything that decides its content. */
export interface Step {
  name: string;
  /** What a person waiting for it is told. */
  activity: string;
  /** Versions, checksums and flags. */
  settings: unknown;
  /** Files and folders under wasm/engines. */
  sources?: string[];
  needs?: Step[];
  /** Where the installed package has it, built already. */
  packed?: string;
  build(directory: string, shell: Shell): Promise<void>;
}

function filesUnder(path: string): string[] {
  if (!statSync(engineSource(path)).isDirectory()) return [path];
  return readdirSync(engineSource(path))
    .sort()
    .flatMap((name) => filesUnder(`${path}/${name}`));
}

const fingerprints = new WeakMap<Step, string>();

export function fingerprint(step: Step): string {
  const known = fingerprints.get(step);
  if (known) return known;
  const hash = createHash("sha256");
  hash.update(JSON.stringify([process.platform, process.arch, step.settings, step.needs?.map(fingerprint)]));
  for (const path of step.sources?.flatMap(filesUnder) ?? []) {
    hash.update(`\0${path}\0`).update(readFileSync(engineSource(path)));
  }
  const digest = hash.digest("hex").slice(0, 12);
  fingerprints.set(step, digest);
  return digest;
}

export function cacheFolderOf(step: Step): string {
  return join(cacheRoot(), `${step.name}-${fingerprint(step)}`);
}

export function directoryOf(step: Step): string {
  return step.packed ?? cacheFolderOf(step);
}

export function isBuilt(step: Step): boolean {
  return step.packed !== undefined || existsSync(join(directoryOf(step), ".complete"));
}

/** Waits until no other process is at work in the folder. */
export async function whileLocked(directory: string, work: () => Promise<void>): Promise<void> {
  const retries = { retries: 3600, factor: 1, minTimeout: 1000 };
  const release = await lock(directory, { realpath: false, stale: 30_000, retries });
  await work().finally(release);
}

/** A download or a link says nothing for a minute, so the time that a step has taken is reported this often. */
const HEARTBEAT_MS = 3000;

/** Builds a step and what it needs, unless the cache has it. Several processes may ask at once. */
export async function ensure(step: Step, report: (progress: BuildProgress) => void): Promise<string> {
  const directory = directoryOf(step);
  if (isBuilt(step)) return directory;
  for (const needed of step.needs ?? []) await ensure(needed, report);
  await mkdir(cacheRoot(), { recursive: true });
  const start = performance.now();
  let progress: BuildProgress = { activity: step.activity };
  const update = (news: Partial<BuildProgress>): void => {
    progress = { ...progress, ...news };
    report(progress);
  };
  update({});
  const heartbeat = setInterval(
    () => update({ seconds: Math.round((performance.now() - start) / 1000) }),
    HEARTBEAT_MS,
  );
  await whileLocked(directory, async () => {
    if (isBuilt(step)) return;
    // Built in place: a conda prefix cannot be moved, so a marker stands in for an atomic rename.
    await rm(directory, { recursive: true, force: true });
    await rm(`${directory}.log`, { force: true });
    await mkdir(directory);
    await step.build(directory, new Shell(`${directory}.log`, step.activity, update));
    await writeFile(join(directory, ".complete"), "");
  }).finally(() => clearInterval(heartbeat));
  return directory;
}
