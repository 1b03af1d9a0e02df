/** Small things that know nothing of any stage. */

export * from "./blocks.ts";
export * from "./limits.ts";
export { append } from "./maps.ts";
export { largestMagnitude, type Scalar } from "./meaning.ts";
export { reduce } from "./modular.ts";
export type { Span } from "./problem.ts";
export { SeededRandom } from "./seeded-random.ts";
export * from "./units.ts";
