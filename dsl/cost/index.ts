/** Estimates of time and memory. */

export { operationCosts, ratesName, totalMs } from "./estimate.ts";
export { withThreads } from "./threads.ts";
export * from "./work.ts";
