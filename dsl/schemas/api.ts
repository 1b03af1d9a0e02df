/** The bodies of the HTTP API that are no request, event, report or link. */

import { z } from "zod";
import { reportSchema } from "./report.ts";
import { gpuWishSchema, requestSchema } from "./request.ts";

export const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

export const submissionSchema = requestSchema.extend({
  runtime: gpuWishSchema.shape.runtime.describe("With gpu, tfhe-shortint runs on a card. The default is native."),
  reuse: z.boolean().optional().describe("Take the stored report of an identical request, if there is one."),
});

export const acceptedSchema = z.object({ id: z.string(), cancelToken: z.string() });

export const preparedSchema = z.object({
  report: reportSchema.describe("What compiling found. Only with the status ok is there a program"),
  program: z.object({ id: z.string(), interface: z.record(z.string(), z.unknown()) }).optional(),
});

export const storedKeysSchema = z.object({ hash: z.string(), bytes: z.int() });

export const runStateSchema = z.object({
  state: z.enum(["queued", "running", "finished"]),
  position: z.int().optional().describe("In the queue. 1 is next."),
  report: reportSchema.optional(),
});

export const shortLinkSchema = z.object({ id: z.string(), url: z.string() });

export const attestedSchema = z.object({ measuredHere: z.boolean() });

export const healthSchema = z.object({
  status: z.literal("ok"),
  version: z.string(),
  queued: z.int(),
  running: z.int(),
  seats: z.int().describe("How many runs can go at once."),
});

export type Submission = z.infer<typeof submissionSchema>;
export type Accepted = z.infer<typeof acceptedSchema>;
export type Prepared = z.infer<typeof preparedSchema>;
export type RunState = z.infer<typeof runStateSchema>["state"];
