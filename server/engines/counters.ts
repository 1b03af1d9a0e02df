/** What a process has used, from Linux's /proc, and from `perf` where the processor lets it count. */

import { spawn, spawnSync } from "node:child_process";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import type { Counters } from "#dsl";
import { readProc, statOf, usageOf } from "../running/usage.ts";

const EVENTS = { instructions: "instructions", cycles: "cycles", firstLevelLoads: "L1-dcache-loads" };
const PERF = ["stat", "-x,", "-e", Object.values(EVENTS).join(",")];
/** `perf` does not say when it has attached. */
const ATTACH_MS = 200;

/** A line is the count, its unit and the event. A processor with two kinds of core has a line for each. */
export function perfCounts(output: string): Counters {
  const counts = Object.entries(EVENTS).flatMap(([name, event]) => {
    const lines = [...output.matchAll(new RegExp(`^(\\d+),[^,]*,(?:\\w+/)?${event}\\b`, "gm"))];
    return lines.length > 0 ? [[name, lines.reduce((sum, line) => sum + Number(line[1]), 0)]] : [];
  });
  return Object.fromEntries(counts);
}

function fromProc(pid: number): Counters {
  const stat = statOf(pid);
  if (stat.length === 0) return {};
  const [status, io] = [readProc(`${pid}/status`), readProc(`${pid}/io`)];
  const field = (file: string, name: string, unit = 1): number | undefined => {
    const found = new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(file);
    return found ? unit * Number(found[1]) : undefined;
  };
  return {
    cpuMs: usageOf(pid).cpuMs,
    peakVirtualBytes: field(status, "VmPeak", 1024),
    minorFaults: stat[7],
    majorFaults: stat[9],
    swappedBytes: field(status, "VmSwap", 1024),
    readBytes: field(io, "read_bytes"),
    writtenBytes: field(io, "write_bytes"),
  };
}

let canCount: boolean | undefined;

/** Returns how to stop counting. `perf` also ends when the process does. */
export async function startCounting(pid: number): Promise<() => Promise<Counters>> {
  canCount ??= "instructions" in perfCounts(`${spawnSync("perf", [...PERF, "true"]).stderr}`);
  if (!canCount) return async () => fromProc(pid);
  const perf = spawn("perf", [...PERF, "-p", `${pid}`], { stdio: ["ignore", "ignore", "pipe"] });
  const output = text(perf.stderr);
  await setTimeout(ATTACH_MS);
  return async () => {
    perf.kill("SIGINT");
    return { ...fromProc(pid), ...perfCounts(await output) };
  };
}
