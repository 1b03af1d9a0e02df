/** What an export needs of a program, whatever language it is written out in. */

export * from "./exportable.ts";
export { inputsFileOf, type NamedInput, shownNumber } from "./inputs.ts";
export { layoutTextOf } from "./layout.ts";
export type { Line } from "./line.ts";
export * from "./statements.ts";
