/** Reports in words, tables and links. */

export { accountFacts } from "./account-facts.ts";
export { recordsAsCsv, rowsAsCsv } from "./csv.ts";
export * from "./digest.ts";
export * from "./digits.ts";
export * from "./exports.ts";
export * from "./facts.ts";
export * from "./in-links.ts";
export * from "./measures.ts";
export * from "./model-facts.ts";
export * from "./outcome.ts";
export * from "./plan-change.ts";
export * from "./read.ts";
export * from "./regions.ts";
export * from "./table.ts";
export * from "./ways-out.ts";
