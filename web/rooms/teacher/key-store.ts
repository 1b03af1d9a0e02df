/** A teacher's rooms, with their secret keys, in a database of their own. A record goes when its room does. */

import { type IDBPDatabase, openDB } from "idb";
import { z } from "zod";

const [NAME, VERSION, STORE] = ["fhe-playground-rooms", 1, "rooms"];

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

const keptRoomSchema = z.object({
  format: z.literal(1),
  id: z.string(),
  /** Several servers can share one origin, each under its own path. */
  base: z.string(),
  teacherToken: z.string(),
  title: z.string(),
  capacity: z.int(),
  /** This is by the browser's clock, which need not agree with the server's. */
  expiresAt: z.number(),
  /** This is the public text, whose lines name the prints. */
  source: z.string(),
  interface: z.record(z.string(), z.unknown()),
  /** These are the teacher's own secrets, until they are encrypted. */
  values: z.record(z.string(), z.unknown()).optional(),
  secretKey: bytes.optional(),
  /** The server has not taken these yet. Each is the last part of a route, and its body. */
  uploads: z.array(z.tuple([z.string(), bytes])).optional(),
});

export type KeptRoom = z.infer<typeof keptRoomSchema>;

/** A connection is closed after each use, so it never holds up a newer page's upgrade. */
async function withDatabase<Result>(use: (database: IDBPDatabase) => Promise<Result>): Promise<Result> {
  const database = await openDB(NAME, VERSION, {
    upgrade: (fresh) => fresh.createObjectStore(STORE, { keyPath: "id" }),
  });
  return use(database).finally(() => database.close());
}

/** It deletes those that have expired. A record that cannot be read is left alone, and is not listed. */
export async function keptRooms(now = Date.now()): Promise<KeptRoom[]> {
  const records = await withDatabase((database) => database.getAll(STORE));
  const rooms = records.flatMap((record) => keptRoomSchema.safeParse(record).data ?? []);
  for (const { id, expiresAt } of rooms) if (expiresAt <= now) await forgetRoom(id);
  return rooms.filter(({ expiresAt }) => expiresAt > now).sort((a, b) => b.expiresAt - a.expiresAt);
}

export async function keepRoom(room: KeptRoom): Promise<void> {
  await withDatabase((database) => database.add(STORE, room));
}

/** It reads and writes in one transaction, so two tabs agree on one key. A room that was forgotten stays so. */
export function changeRoom(id: string, change: (room: KeptRoom) => KeptRoom): Promise<KeptRoom> {
  return withDatabase(async (database) => {
    const { store, done } = database.transaction(STORE, "readwrite", { durability: "strict" });
    const record = await store.get(id);
    if (!record) throw new Error("This browser no longer has the room's key.");
    const changed = change(keptRoomSchema.parse(record));
    await Promise.all([store.put(changed), done]);
    return changed;
  });
}

export function forgetRoom(id: string): Promise<void> {
  return withDatabase((database) => database.delete(STORE, id));
}
