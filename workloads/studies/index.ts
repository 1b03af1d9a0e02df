import { studySchema } from "./format.ts";
import { BIERNACKI } from "./papers/biernacki.ts";
import { FANEELA } from "./papers/faneela.ts";
import { GOUERT } from "./papers/gouert.ts";
import { JIANG } from "./papers/jiang.ts";
import { TSUJI } from "./papers/tsuji.ts";

export type { Comparison } from "./comparisons.ts";
export * from "./figures.ts";
export { type Results, resultsSchema, STUDY_SIZES, type Study, type StudySize } from "./format.ts";
export { OUTCOMES, type Outcome } from "./outcomes.ts";
export { type Point, pointsOf } from "./points.ts";
export * from "./read.ts";
export { sameParametersFor } from "./same-parameters.ts";
export * from "./schedule.ts";
export { axisName, placeOf } from "./summary.ts";
export * from "./verdicts.ts";
export * from "./write-up.ts";

export const STUDIES = [...GOUERT, ...JIANG, ...BIERNACKI, ...FANEELA, ...TSUJI].map((study) =>
  studySchema.parse(study),
);
