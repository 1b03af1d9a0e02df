/** Sends long stored texts a piece at a time, so that a client who stops reading holds a piece and not the text. */

import { Readable } from "node:stream";
import type { FastifyReply } from "fastify";
import { LRUCache } from "lru-cache";
import type { StoredText, TextPart } from "../store/texts.ts";

const PIECE_BYTES = 2 ** 16;
const CACHE_BYTES = 2 ** 24;
const CACHE_MS = 10_000;

/** SQLite reads a whole value to give any part of it, so the texts that were read last are kept, for all readers. */
const recent = new LRUCache<string, Buffer>({
  maxSize: CACHE_BYTES,
  // A text that is larger than the cache is kept too, alone.
  sizeCalculation: ({ length }) => Math.min(length, CACHE_BYTES),
  ttl: CACHE_MS,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

function bytesOf({ key, load }: StoredText): Buffer {
  const known = recent.get(key);
  const bytes = known ?? load();
  if (!bytes) throw new Error("The text was pruned while it was being sent.");
  if (!known && bytes.length > PIECE_BYTES) recent.set(key, bytes);
  return bytes;
}

/** The piece is a copy, because a view would keep the whole text alive. */
function pieceOf(text: StoredText, start: number): Buffer {
  return Buffer.from(bytesOf(text).subarray(start, start + PIECE_BYTES));
}

/** Neighbouring strings go together, as one piece. */
export function* piecesOf(parts: TextPart[]): Generator<string | Buffer> {
  let joined = "";
  for (const part of parts) {
    if (typeof part === "string") {
      joined += part;
      continue;
    }
    if (joined) yield joined;
    joined = "";
    for (let start = 0; start < part.bytes; start += PIECE_BYTES) yield pieceOf(part, start);
  }
  if (joined) yield joined;
}

export function sendJson(reply: FastifyReply, parts: TextPart[]): FastifyReply {
  // A text is read once before the headers go, so that a store which cannot give it leads to a refusal.
  const sizes = parts.map((part) => (typeof part === "string" ? Buffer.byteLength(part) : bytesOf(part).length));
  const length = sizes.reduce((sum, size) => sum + size);
  return reply
    .headers({ "content-type": "application/json; charset=utf-8", "content-length": length })
    .send(Readable.from(piecesOf(parts), { objectMode: false }));
}
