/** A room is a folder of two JSON files. They name its keys and ciphertexts, which are in the vault. */

import { readFileSync } from "node:fs";
import { open, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { arrivalSchema, roomRequestSchema } from "#dsl";

const senderSchema = z.object({ owner: z.string(), client: z.string(), address: z.string() });

/** This is written once, after the first state. A folder without it never became a room. */
const openingSchema = roomRequestSchema.extend({
  format: z.literal(1),
  teacher: senderSchema,
  openedAt: z.number(),
  expiresAt: z.number(),
  /** This is the id of the program that was compiled for the whole capacity. */
  compiled: z.string(),
});

const answerSchema = arrivalSchema.extend({
  /** It follows from a browser's cookie, and differs in each room. */
  seat: z.string(),
  file: z.string(),
});

const stateSchema = z.object({
  stage: z.enum(["preparing", "open", "closing", "closed"]),
  /** The teacher's evaluation keys have this hash, and this name in the vault. */
  keys: z.object({ hash: z.string(), file: z.string() }).optional(),
  publicKey: z.string().optional(),
  teacherInputs: z.string().optional(),
  /** These are in the order of their rows. */
  answers: z.array(answerSchema),
  /** Closing makes a run of this id, of the program that was compiled for those who came. */
  closing: z.object({ run: z.string(), compiled: z.string().optional() }).optional(),
  fault: z.string().optional(),
  evaluateMs: z.number().optional(),
  result: z.string().optional(),
});

export type Opening = z.infer<typeof openingSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type RoomState = z.infer<typeof stateSchema>;

export const [OPENING_FILE, STATE_FILE] = ["room.json", "state.json"];

export function readRoom(folder: string): { opening: Opening; state: RoomState } {
  const read = (file: string): unknown => JSON.parse(readFileSync(join(folder, file), "utf8"));
  return { opening: openingSchema.parse(read(OPENING_FILE)), state: stateSchema.parse(read(STATE_FILE)) };
}

/** A file's new name lasts through a power cut only once its folder is on the disk too. */
export async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, "r");
  await folder.sync().finally(() => folder.close());
}

/** After a crash the file has all of the old value, or all of the new. */
export async function writeDurably(path: string, value: Opening | RoomState): Promise<void> {
  const file = await open(`${path}.new`, "w", 0o600);
  try {
    await file.writeFile(JSON.stringify(value));
    await file.sync();
  } finally {
    await file.close();
  }
  await rename(`${path}.new`, path);
  await syncFolder(dirname(path));
}
