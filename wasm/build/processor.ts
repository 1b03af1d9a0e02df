import { existsSync, readFileSync } from "node:fs";
import { cpus } from "node:os";

/**
 * Native engines are compiled for this very processor, so its features are part of their fingerprints: a cache that
 * moves to another machine is built again, and no instruction in it is illegal there.
 */
export function processorFeatures(): string[] {
  const listed =
    existsSync("/proc/cpuinfo") && /^(?:flags|Features)\s*:(.*)/m.exec(readFileSync("/proc/cpuinfo", "utf8"));
  return [cpus()[0]?.model ?? "", ...(listed ? listed[1].trim().split(" ") : [])];
}
