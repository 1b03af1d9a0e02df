import type { Host } from "#runtime";

/** A browser does not name its processor. */
export function browserMachine(): Host["machine"] {
  return { cpu: `${navigator.hardwareConcurrency} logical cores`, os: navigator.userAgent };
}
