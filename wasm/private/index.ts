/** Private runs: the two parties, and the exchange between them. */

export { Client } from "../library/client.ts";
export { Evaluator } from "../library/evaluator.ts";
export { compilePrivately } from "../library/program.ts";
export type { Calling, Counterpart } from "./counterpart.ts";
export type { PrivateControl } from "./exchange.ts";
export { answeredReport, LocalCounterpart } from "./local-counterpart.ts";
export * from "./server-api.ts";
export * from "./server-counterpart.ts";
export { PrivateSession } from "./session.ts";
