import { destination, type Logger, pino, stdTimeFunctions } from "pino";

export type Log = Logger;

/** Writes one JSON object on each line of standard error. A log that cannot be written is dropped, and stops nothing. */
export function createLog(level: string): Log {
  const stream = destination({ dest: 2, sync: false, maxLength: 2 ** 20 }).on("error", () => {});
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, base: { pid: process.pid }, timestamp: stdTimeFunctions.isoTime, formatters }, stream);
}

/** A whole id opens a run's report, so a log has only enough to tell runs apart. */
export function logName(id: string): string {
  return id.slice(0, 8);
}
