/** The shapes of requests, reports, events and links, which every part of the project shares. */

export type { Account } from "./account.ts";
export * from "./api.ts";
export * from "./availability.ts";
export * from "./event.ts";
export * from "./exchange.ts";
export * from "./json.ts";
export * from "./link.ts";
export * from "./report.ts";
export * from "./request.ts";
export * from "./room.ts";
export * from "./typed-options.ts";
