import first from "./1-first-ciphertext.md?raw";
import branching from "./2-no-branching.md?raw";
import noise from "./3-noise.md?raw";
import depth from "./4-depth.md?raw";
import packing from "./5-packing.md?raw";
import approximate from "./6-approximate.md?raw";
import bootstrapping from "./7-bootstrapping.md?raw";
import choosing from "./8-choosing.md?raw";
import rooms from "./9-rooms.md?raw";

export * from "./checks.ts";
export * from "./lesson.ts";
export { faultOfExercise } from "./review.ts";
export { tryOut, withoutSolution } from "./trying.ts";

/** The files, in the order of the course. */
export const LESSONS: readonly string[] = [
  first,
  branching,
  noise,
  depth,
  packing,
  approximate,
  bootstrapping,
  choosing,
  rooms,
];
