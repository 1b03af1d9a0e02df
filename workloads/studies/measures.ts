/** What a study can measure. A value is absent where the run, or the system, does not offer it. */

import {
  type Counters,
  formatBytes,
  formatCount,
  formatMs,
  formatRatio,
  MEASURES,
  type Measure,
  measureNamed,
  type Report,
  slotsAvailable,
  totalMs,
} from "#dsl";

/** One of the things that a part times apart: a region of its program, or a phase of the client's. */
export interface Operation {
  ms: number;
  /** The noise budget, or for CKKS the precision, after it. */
  bitsLeft?: number | undefined;
}

export interface StudyMeasure extends Omit<Measure, "of"> {
  of(report: Report, operation?: Operation): number | undefined;
}

function quotient(a: number | undefined, b: number | undefined): number | undefined {
  return a !== undefined && b ? a / b : undefined;
}

function counter(id: keyof Counters, title: string, format: Measure["format"]): Measure {
  return measureNamed(id, title, ({ counters }) => counters?.[id], format);
}

const bits = (amount: number): string => `${Math.round(amount)} bits`;
const plain = (amount: number): string => `${Number(amount.toPrecision(6))}`;

const ALL: StudyMeasure[] = [
  ...MEASURES,
  { id: "latency", title: "Latency", of: (_, operation) => operation?.ms, format: formatMs, base: 10 },
  {
    id: "slotRate",
    title: "Slots a second",
    of: (report, operation) => quotient(1000 * slotsAvailable(report), operation?.ms),
    format: formatCount,
    base: 10,
  },
  { id: "bitsLeft", title: "Bits left", of: (_, operation) => operation?.bitsLeft, format: bits, base: 10 },
  {
    id: "finishes",
    title: "Finishes",
    of: ({ status }) => Number(status === "ok"),
    format: (amount) => (amount === 1 ? "yes" : "no"),
    base: 10,
  },
  measureNamed("valueBytes", "Size of an input", (r) => quotient(r.sizes.inputBytes, r.inputs?.length), formatBytes),
  { ...measureNamed("ringDegree", "Ring degree", ({ parameters }) => parameters.ringDegree, plain), base: 2 },
  measureNamed("modulusBits", "Modulus", ({ parameters }) => parameters.modulusBits, bits),
  measureNamed("bootstraps", "Bootstraps", ({ counts }) => counts.bootstraps, formatCount),
  measureNamed("bootstrapMs", "A bootstrap", (r) => quotient(r.timings.evaluateMs, r.counts.bootstraps), formatMs),
  measureNamed(
    "slowdown",
    "Slowdown",
    (r) => quotient(r.timings.evaluateMs, r.workload?.modes?.native.ms),
    formatRatio,
  ),
  measureNamed(
    "obliviousness",
    "Oblivious slowdown",
    ({ workload }) => quotient(workload?.modes?.oblivious.ms, workload?.modes?.native.ms),
    formatRatio,
  ),
  counter("peakVirtualBytes", "Virtual memory", formatBytes),
  counter("majorFaults", "Major page faults", formatCount),
  // No other kind of cap can make a process swap.
  measureNamed(
    "swappedBytes",
    "Swapped out",
    (r) => (r.memoryCap?.kind === "cgroup" ? r.counters?.swappedBytes : undefined),
    formatBytes,
  ),
  counter("readBytes", "Read from disk", formatBytes),
  counter("writtenBytes", "Written to disk", formatBytes),
  counter("instructions", "Instructions", formatCount),
  counter("firstLevelLoads", "L1 loads", formatCount),
  measureNamed(
    "perCycle",
    "Instructions a cycle",
    (r) => quotient(r.counters?.instructions, r.counters?.cycles),
    formatCount,
  ),
  measureNamed("coresBusy", "Cores busy", (r) => quotient(r.counters?.cpuMs, totalMs(r.timings)), formatCount),
];

export const MEASURE_IDS = ALL.map(({ id }) => id);

export function studyMeasure(id: string): StudyMeasure {
  return ALL.find((measure) => measure.id === id) as StudyMeasure;
}
