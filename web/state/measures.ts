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

/** Each operation works on every slot that the program uses. */
function slotOperationsPerSecond({ counts, parameters, timings }: Report): number | undefined {
  return timings.evaluateMs > 0 && counts.operations > 0
    ? (1000 * counts.operations * (parameters.slots ?? 1)) / timings.evaluateMs
    : undefined;
}

export const MEASURES: Measure[] = [
  measure("totalMs", "Total", ({ timings }) => totalMs(timings), formatMs),
  ...TIMED_PHASES.map(([key, title]) => measure(key, title, ({ timings }) => timings[key], formatMs)),
  measure("keyBytes", "Key size", ({ sizes }) => sizes.keyBytes, formatBytes),
  measure("ciphertextBytes", "Ciphertexts", ({ sizes }) => sizes.inputBytes + sizes.outputBytes, formatBytes),
  measure("memory", "Memory", ({ sizes }) => sizes.peakMemoryBytes, formatBytes),
  measure("precision", "Precision", leastCorrectBits, (bits) => `${bits} bits`),
  measure("throughput", "Slot operations", slotOperationsPerSecond, (rate) => `${formatCount(rate)}/s`),
];
