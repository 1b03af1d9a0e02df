/** The bodies of a room's routes. None of them has a byte of a participant's ciphertexts. */

import { z } from "zod";
import { reportSchema } from "./report.ts";
import { requestSchema } from "./request.ts";

export const LONGEST_TITLE = 200;
export const LONGEST_RESULT = 4000;

const interfaceJson = z.record(z.string(), z.unknown());

export const roomRequestSchema = z.strictObject({
  title: z.string().trim().min(1).max(LONGEST_TITLE),
  capacity: z.int().min(1),
  program: requestSchema.describe("Its text must not hold the secrets' values, since every participant can read it"),
});

export const arrivalSchema = z.object({
  number: z.int().describe("It counts every answer that the room has taken, from 1"),
  row: z.int().describe("An answer that replaces another takes its row"),
  bytes: z.int(),
  at: z.number().describe("In milliseconds since 1970"),
  fingerprint: z.string().describe("The first 12 digits of the answer's SHA-256"),
});

export const roomStatusSchema = z.object({
  stage: z.enum(["preparing", "open", "closing", "closed", "ended"]),
  count: z.int(),
  fault: z.string().optional().describe("Why the last attempt to close it failed"),
  evaluateMs: z.number().optional(),
  result: z.string().optional().describe("What the teacher has published, as plain text"),
});

export const roomEventSchema = roomStatusSchema.extend({ arrivals: z.array(arrivalSchema) });

export const roomSchema = roomRequestSchema.extend({
  ...roomStatusSchema.shape,
  openedAt: z.number(),
  expiresAt: z.number(),
  interface: interfaceJson,
  own: arrivalSchema.optional().describe("The answer of the browser that asks"),
});

export const openedRoomSchema = z.object({
  report: reportSchema.describe("What compiling found. Only with the status ok is there a room"),
  room: z.object({ id: z.string(), teacherToken: z.string(), lifeMs: z.number(), interface: interfaceJson }).optional(),
});

export const teachingSchema = z.object({
  addresses: z.array(z.string()).describe("Other machines may reach the server at these"),
  interface: interfaceJson.optional().describe("Once the room is closed, this is the reply's"),
});

export const resultSchema = z.strictObject({ text: z.string().trim().min(1).max(LONGEST_RESULT) });

export type RoomRequest = z.infer<typeof roomRequestSchema>;
export type Arrival = z.infer<typeof arrivalSchema>;
export type RoomStatus = z.infer<typeof roomStatusSchema>;
export type RoomEvent = z.infer<typeof roomEventSchema>;
export type RoomView = z.infer<typeof roomSchema>;
export type OpenedRoom = z.infer<typeof openedRoomSchema>;
export type Teaching = z.infer<typeof teachingSchema>;
