/**
 * A browser drops the writes to IndexedDB that are still waiting when a tab closes. Web Storage is written at once, so
 * the tab leaves them there, and the next visit finishes them.
 */

import type { Archive, Write } from "./archive.ts";
import type { Storage } from "./web-storage.ts";

const KEY = "fhe-playground.unfinished";

function writesLeft({ readStored }: Storage): Write[] {
  const stored = readStored<{ format: number; writes: Write[] }>("localStorage", KEY, JSON.parse);
  return stored?.format === 1 ? stored.writes : [];
}

/** Web Storage is small, so the smallest writes go first, and as many follow as fit. */
export function leaveUnfinished(archive: Archive, storage: Storage): void {
  const sizeOf = ({ json = "", texts }: Write): number =>
    texts.reduce((sum, [, text]) => sum + text.length, json.length);
  const [earlier, own] = [writesLeft(storage), [...archive.unfinished.values()].sort((a, b) => sizeOf(a) - sizeOf(b))];
  for (let count = own.length; count > 0; count >>= 1) {
    const writes = [...earlier, ...own.slice(0, count)];
    if (storage.store("localStorage", KEY, JSON.stringify({ format: 1, writes }))) return;
  }
}

/** A document that has been saved again since then keeps its later version. */
export async function finishWrites(archive: Archive, storage: Storage): Promise<void> {
  const writes = writesLeft(storage);
  if (writes.length === 0) return;
  const savedAt = new Map((await archive.entries()).map((entry) => [entry.id, entry.savedAt]));
  const isLatest = ({ entry }: Write): boolean => !entry || entry.savedAt >= (savedAt.get(entry.id) ?? 0);
  await Promise.all(writes.filter(isLatest).map((write) => archive.write(write)));
  storage.forget("localStorage", KEY);
}
