export { EXAMPLES, type Example } from "./examples/index.ts";
export { TABLE_EXAMPLES, type TableExample, withTable } from "./examples/tables/index.ts";
export * from "./lessons/index.ts";
export { MEANINGS, type MeaningKind } from "./random/arithmetics.ts";
export { randomCProgram } from "./random/c-programs.ts";
export { type RandomProgram, randomProgram, randomProgramFor } from "./random/programs.ts";
export { type QuickProgram, quickPrograms } from "./random/quick.ts";
export * from "./random/real-programs.ts";
