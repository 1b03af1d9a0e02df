/** The amounts by which results are compared. Each is undefined for a run that did not measure it. */

import { formatBytes, formatCount, formatMs, leastCorrectBits, type Report, TIMED_PHASES, totalMs } from "#dsl";

export interface Measure {
  id: string;
  title: string;
  of(report: Report): number | undefined;
  format(amount: number): string;
  /** Of the amounts that are round. */
  base: number;
}

function measure(id: string, title: string, of: Measure["of"], format: Measure["format"]): Measure {
  return {
    id,
    title,
    of: (report) => (report.timings.keygenMs > 0 ? of(report) : undefined),
    format,
    base: format === formatBytes ? 2 : 10,
  };
}

/** An operation takes as long however many slots are in use, so this many copies of the program could go at once. */
function copiesThatFit({ parameters: { ringDegree = 0, plainModulus, encoding, slots = 1 } }: Report): number {
  const hasSlots =
    /^\d+$/.test(`${plainModulus}`) && ringDegree > 0 && BigInt(plainModulus ?? 0) % BigInt(2 * ringDegree) === 1n;
  return Math.max(1, (encoding === "real" ? ringDegree / 2 : hasSlots ? ringDegree : 0) / slots);
}

/** Evaluations a second, with every slot filled. */
function throughput(report: Report): number | undefined {
  const { timings, counts } = report;
  return timings.evaluateMs > 0 && counts.operations > 0
    ? (1000 * copiesThatFit(report)) / timings.evaluateMs
    : undefined;
}

export const MEASURES: Measure[] = [
  measure("totalMs", "Total", ({ timings }) => totalMs(timings), formatMs),
  ...TIMED_PHASES.map(([key, title]) => measure(key, title, ({ timings }) => timings[key], formatMs)),
  measure("keyBytes", "Key size", ({ sizes }) => sizes.keyBytes, formatBytes),
  measure("ciphertextBytes", "Ciphertexts", ({ sizes }) => sizes.inputBytes + sizes.outputBytes, formatBytes),
  measure("memory", "Memory", ({ sizes }) => sizes.peakMemoryBytes, formatBytes),
  measure("precision", "Precision", leastCorrectBits, (bits) => `${bits} bits`),
  measure("throughput", "Throughput", throughput, (rate) => `${formatCount(rate)}/s`),
];
