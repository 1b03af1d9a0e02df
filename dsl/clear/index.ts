/** What the rest of the project uses of the cleartext run. */

export { largestMagnitude } from "./ranges.ts";
export * from "./standards.ts";
