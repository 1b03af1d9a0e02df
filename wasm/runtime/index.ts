export { calibrate } from "./calibration.ts";
export { type Connection, Engine, laneOf, lastUse, OUT_OF_MEMORY } from "./engine.ts";
export * from "./host.ts";
export { Keyring } from "./keyring.ts";
export * from "./module.ts";
export { PendingCall } from "./pending-call.ts";
export * from "./pipeline.ts";
export { blankReport, cancelled, ended, median, messageOf, VERSION } from "./reports.ts";
export type { CiphertextView, Step } from "./stepper.ts";
