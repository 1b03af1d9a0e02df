/** What the rest of the project uses of the front end. */

export { builtinNames } from "./check/builtins.ts";
export { decodeText } from "./inputs/decode.ts";
export { inputsTooLarge } from "./inputs/read.ts";
export { readingsOf } from "./inputs/readings.ts";
export { TYPE_NAMES } from "./syntax/ast.ts";
export { CONTEXTUAL_WORDS, KEYWORDS } from "./syntax/lexer.ts";
export * from "./t2-flags.ts";
