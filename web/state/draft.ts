/** What the browser keeps between visits. */

import { z } from "zod";
import { runtimeSchema } from "#dsl";

const DRAFT_FORMAT = 1;
export const DRAFT_KEY = "fhe-playground.draft";

const programSchema = z.object({
  source: z.string(),
  backend: z.string(),
  runtime: runtimeSchema,
  form: z.record(z.string(), z.string()),
});

const draftSchema = z.object({
  program: programSchema,
  /** Whether it is the user's own work, and not an example or a link as it came. */
  edited: z.boolean(),
  /** The user's own work that an example or a link replaced. */
  earlier: programSchema.optional(),
});

export type Program = z.infer<typeof programSchema>;
export type Draft = z.infer<typeof draftSchema>;

export function encodeDraft(draft: Draft): string {
  return JSON.stringify({ format: DRAFT_FORMAT, ...draft });
}

export function decodeDraft(text: string): Draft {
  const { format: _, ...draft } = draftSchema.extend({ format: z.literal(DRAFT_FORMAT) }).parse(JSON.parse(text));
  return draft;
}
