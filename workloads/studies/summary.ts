/** Samples, gathered by their place into medians and spreads. */

import { append, backendTitle, LIBRARIES, type LibraryId } from "#dsl";
import { median } from "#runtime";
import type { Place, Results, Sample } from "./format.ts";
import { keyOf } from "./points.ts";

export interface Spread {
  median: number;
  least: number;
  most: number;
  count: number;
}

export interface Summarised extends Pick<Sample, "part" | "at" | "status" | "message" | "os" | "insecure"> {
  /** The keys are measures' ids. */
  measures: Partial<Record<string, Spread>>;
}

export function grouped<Item>(items: Item[], keyOfItem: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) append(groups, keyOfItem(item), item);
  return groups;
}

function spreadOf(values: number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  return { median: median(sorted), least: sorted[0], most: sorted[sorted.length - 1], count: sorted.length };
}

/** A point that went wrong in any round has that round's status, and none of the others' values. */
export function summarise({ samples }: Results): Summarised[] {
  const runKey = ({ part, at }: Sample): string => `${part} ${keyOf(at, "operation")}`;
  const spoilt = new Set(samples.filter(({ status }) => status !== "ok").map(runKey));
  const kept = samples.filter((sample) => sample.status !== "ok" || !spoilt.has(runKey(sample)));
  return [...grouped(kept, ({ part, at }) => `${part} ${keyOf(at)}`).values()].map((own) => {
    const [{ part, at, status, message, os, insecure, values }] = own;
    const spreads = Object.keys(values).map((id) => [id, spreadOf(own.flatMap((sample) => sample.values[id] ?? []))]);
    return { part, at, status, message, os, insecure, measures: Object.fromEntries(spreads) };
  });
}

const AXIS_NAMES = new Map([
  ["ringDegree", "ring degree"],
  ["wordSize", "word size"],
  ["opt", "optimisation"],
]);

export function axisName(axis: string): string {
  return AXIS_NAMES.get(axis) ?? axis;
}

/** An axis's value, for people. */
export function labelOf(axis: string, value: Place[string]): string {
  if (axis === "backend") return backendTitle(`${value}`);
  if (axis === "library") return LIBRARIES[value as LibraryId]?.name ?? `${value}`;
  if (axis === "scheme") return `${value}`.toUpperCase();
  if (axis === "runtime") return value === "wasm" ? "WebAssembly" : `${value}`;
  return typeof value === "number" ? `${axisName(axis)} ${value}` : value;
}

export function placeOf({ part, at }: Pick<Sample, "part" | "at">): string {
  return [part, ...Object.entries(at).map((axis) => labelOf(...axis))].join(", ");
}

export function machineOf({ runtime, machine: { cpu, os } }: Results): string {
  return `${{ wasm: "WebAssembly", native: "Native", gpu: "A GPU" }[runtime]} on ${cpu}, ${os}`;
}
