/** What a tab keeps across a reload. */

import { z } from "zod";
import { acceptedSchema, reportSchema } from "#dsl";
import { programSchema } from "./draft.ts";

export const SESSION_KEY = "fhe-playground.session";

const purpose = { role: z.enum(["noise", "sweep"]).optional(), swept: z.string().optional() };

export const sessionSchema = z.object({
  format: z.literal(1),
  results: z.array(
    z.object({
      key: z.int(),
      program: programSchema,
      report: reportSchema,
      origin: z.enum(["here", "link", "file"]),
      isAttested: z.boolean().optional(),
      isPinned: z.boolean(),
      ...purpose,
    }),
  ),
  shown: z.int().optional(),
  /** A run that the server is carrying out, and those that are to follow it. */
  batch: z
    .object({
      programs: programSchema.array(),
      reuse: z.boolean(),
      accepted: acceptedSchema,
      isContinued: z.boolean().optional(),
      ...purpose,
    })
    .optional(),
});
