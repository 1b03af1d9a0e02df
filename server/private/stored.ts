/** What the server stores of private runs, apart from the messages themselves. */

import { z } from "zod";
import { optionsSchema, reportSchema } from "#dsl";

/** The source is not kept, since the plan is all that a run needs. */
export const storedProgramSchema = z.object({
  format: z.literal(1),
  report: reportSchema,
  options: optionsSchema,
  interface: z.record(z.string(), z.unknown()),
});

/** These are names in the vault. */
const filesSchema = z.object({
  program: z.string(),
  plan: z.string(),
  keys: z.string(),
  requests: z.array(z.string()),
  reply: z.string(),
});

/** This takes a request's place in the store of runs, which finds it by its first field. */
export const evaluationSchema = z.object({
  evaluation: z.literal(1),
  backend: z.string(),
  costMs: z.number(),
  names: filesSchema,
  /** These go when the run ends. */
  spent: z.array(z.string()),
});

export type StoredProgram = z.infer<typeof storedProgramSchema>;
export type EvaluationFiles = z.infer<typeof filesSchema>;
export type Evaluation = z.infer<typeof evaluationSchema>;

/** A runner gets this in place of a request. The files are in the folder. */
export interface EvaluationOrder {
  backend: string;
  folder: string;
  files: EvaluationFiles;
}
