import { z } from "zod";

export const PREFERENCES_KEY = "fhe-playground.preferences";

export const preferencesSchema = z.object({
  format: z.literal(1),
  theme: z.enum(["system", "light", "dark"]),
  isPresenting: z.boolean(),
  /** The editor's share of the width, in percent. */
  split: z.number(),
  /** These exercises have been done. One of the course is known by its title, and any other by its content. */
  done: z.array(z.string()),
  /** The lesson that a teacher is writing. */
  written: z.string().optional(),
});

export type Preferences = z.infer<typeof preferencesSchema>;
