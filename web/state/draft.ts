/** What the browser keeps between visits. */

import { z } from "zod";
import { runtimeSchema } from "#dsl";

const DRAFT_FORMAT = 1;
const SHELF_FORMAT = 1;
export const DRAFT_KEY = "fhe-playground.draft";
export const SHELF_KEY = "fhe-playground.shelf";

export const programSchema = z.object({
  source: z.string(),
  backend: z.string(),
  runtime: runtimeSchema,
  form: z.record(z.string(), z.string()),
});

const draftSchema = z.object({
  program: programSchema,
  /** Whether it is the user's own work, and not an example or a link as it came. */
  edited: z.boolean(),
  /** Work that was set aside while the shelf had no room for it. */
  earlier: programSchema.optional(),
  /** The file of the lesson that is open. */
  lesson: z.string().optional(),
});

const shelvedSchema = z.object({ program: programSchema, at: z.iso.datetime() });

export type Program = z.infer<typeof programSchema>;
export type Draft = z.infer<typeof draftSchema>;
/** The user's own work that an example, a file or a link replaced. */
export type Shelved = z.infer<typeof shelvedSchema>;

export function encodeDraft(draft: Draft): string {
  return JSON.stringify({ format: DRAFT_FORMAT, ...draft });
}

export function decodeDraft(text: string): Draft {
  const { format: _, ...draft } = draftSchema.extend({ format: z.literal(DRAFT_FORMAT) }).parse(JSON.parse(text));
  return draft;
}

export function encodeShelf(drafts: Shelved[]): string {
  return JSON.stringify({ format: SHELF_FORMAT, drafts });
}

export function decodeShelf(text: string): Shelved[] {
  return z.object({ format: z.literal(SHELF_FORMAT), drafts: shelvedSchema.array() }).parse(JSON.parse(text)).drafts;
}
