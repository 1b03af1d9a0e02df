/** What a client and an evaluator each get, and what they send each other. */

export * from "./interface.ts";
export * from "./layout.ts";
export * from "./messages.ts";
export * from "./plan-file.ts";
export * from "./secrets.ts";
