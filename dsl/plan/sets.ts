/** A plan on bits names its parameter set, unless that is its backend's own. */

import type { BitBackend, BitSet, LookupSet } from "../backends/backends.ts";
import { isLevelled, type PlanHeader } from "./plan.ts";

/** It is undefined for a backend on gates. */
export function lookupSetOf(backend: BitBackend, header: PlanHeader): LookupSet | undefined {
  const name = (isLevelled(header) ? undefined : header.parameterSet) ?? backend.parameterSet;
  const set = backend.lookupSets?.find(({ parameterSet }) => parameterSet === name);
  if (set || name === backend.parameterSet) return set;
  throw new Error(`It names a parameter set that this playground does not have for ${backend.title}.`);
}

export function bitSetOf(backend: BitBackend, header: PlanHeader): BitSet {
  return lookupSetOf(backend, header) ?? backend;
}
