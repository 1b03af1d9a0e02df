import { z } from "zod";
import { outputSchema, reportSchema } from "./report.ts";

const phaseSchema = z.enum(["queued", "compile", "load", "keygen", "encrypt", "evaluate"]);

/** What a run tells whoever watches it. The last event is always the report. */
export const runEventSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("phase"),
    phase: phaseSchema,
    detail: z.string().optional(),
    /** This is its place in a server's queue, where 1 is next. */
    position: z.int().optional(),
    /** An estimate of the time until its turn. */
    waitMs: z.number().optional(),
  }),
  /** `done` and `total` are within the current phase. `remainingMs` is an estimate for the whole run. */
  z.object({ type: z.literal("progress"), done: z.int(), total: z.int(), remainingMs: z.number().optional() }),
  z.object({ type: z.literal("output"), index: z.int(), output: outputSchema }),
  z.object({ type: z.literal("report"), report: reportSchema }),
]);

export type Phase = z.infer<typeof phaseSchema>;
export type RunEvent = z.infer<typeof runEventSchema>;

export const PHASE_NAMES: Record<Phase, string> = {
  queued: "Waiting in the queue",
  compile: "Compiling",
  load: "Loading the library",
  keygen: "Making keys",
  encrypt: "Encrypting",
  evaluate: "Evaluating",
};
